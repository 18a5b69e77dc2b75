<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <!-- Model-translated: written by a language model, and not reviewed by a native speaker. -->
  <context>
    <name>PopDecomp</name>
    <message>
      <source>"{band}" in AGE_BANDS is no band of ages; write them like: 0-4; 5-14; 65+.</source>
      <translation>AGE_BANDS 中的“{band}”不是年龄段；请按此格式填写：0-4; 5-14; 65+。</translation>
    </message>
    <message>
      <source>"{text}" in {place} could have thousands or decimals; save it without thousands separators.</source>
      <translation>{place}中的“{text}”既可能含千位分隔符，也可能是小数；请去掉千位分隔符后保存。</translation>
    </message>
    <message>
      <source>"{text}" in {place} could have thousands or decimals; set DECIMAL in readseries.</source>
      <translation>{place}中的“{text}”既可能含千位分隔符，也可能是小数；请在 readseries 中设置 DECIMAL。</translation>
    </message>
    <message>
      <source>"{text}" in {place} does not fit the decimal mark "{mark}" of its column; write them all one way.</source>
      <translation>{place}中的“{text}”与所在列的小数点符号“{mark}”不符；请统一写法。</translation>
    </message>
    <message>
      <source>"{text}" in {place} is no age; write it like 7, 5-9 or 85+.</source>
      <translation>{place}中的“{text}”不是年龄；请写成 7、5-9 或 85+ 的形式。</translation>
    </message>
    <message>
      <source>"{text}" in {place} is no sex; write male or female.</source>
      <translation>{place}中的“{text}”不是性别；请填写 male 或 female。</translation>
    </message>
    <message>
      <source>"{text}" in {place} is no year; write it with four digits.</source>
      <translation>{place}中的“{text}”不是年份；请用四位数字书写。</translation>
    </message>
    <message>
      <source>"{text}" in {place} is not a number; correct it or leave it empty.</source>
      <translation>{place}中的“{text}”不是数字；请更正或留空。</translation>
    </message>
    <message>
      <source>(none)</source>
      <translation>（无）</translation>
    </message>
    <message>
      <source>, {change:+.0%} on {start}</source>
      <translation>，较 {start} 年 {change:+.0%}</translation>
    </message>
    <message>
      <source>1 year</source>
      <translation>1 年</translation>
    </message>
    <message>
      <source>1000 for a table in thousands. Unset: what the headings or titles state, or else 1.</source>
      <translation>表格以千人为单位时填 1000。未设置时：采用表头或标题注明的单位，否则为 1。</translation>
    </message>
    <message>
      <source>80% from</source>
      <translation>80% 下限</translation>
    </message>
    <message>
      <source>80% range</source>
      <translation>80% 区间</translation>
    </message>
    <message>
      <source>80% sure: between {low:,.0f} and {high:,.0f}.</source>
      <translation>有 80% 的把握在 {low:,.0f} 至 {high:,.0f} 之间。</translation>
    </message>
    <message>
      <source>80% to</source>
      <translation>80% 上限</translation>
    </message>
    <message>
      <source>95% bounds of white noise</source>
      <translation>白噪声的 95% 界限</translation>
    </message>
    <message>
      <source>95% from</source>
      <translation>95% 下限</translation>
    </message>
    <message>
      <source>95% to</source>
      <translation>95% 上限</translation>
    </message>
    <message>
      <source>A CELL_SIZE of {size:g} m makes about {count:,.0f} cells, too many for a vector layer; use {better:g} m or more, or write only a raster with mappopulation.</source>
      <translation>CELL_SIZE 为 {size:g} 米时约有 {count:,.0f} 个单元，对矢量图层而言过多；请改用 {better:g} 米或更大，或用 mappopulation 只输出栅格。</translation>
    </message>
    <message>
      <source>A CELL_SIZE of {size:g} m makes about {count:,.0f} cells, too many; use {better:g} m or more.</source>
      <translation>CELL_SIZE 为 {size:g} 米时约有 {count:,.0f} 个单元，数量过多；请改用 {better:g} 米或更大。</translation>
    </message>
    <message>
      <source>A CRS in metres. Unset: the zones' own if it is true to scale there, else UTM or an equal-area CRS. For a grid in degrees, give a raster to align to.</source>
      <translation>以米为单位的 CRS。未设置时：若分区自身的 CRS 在当地比例准确则沿用，否则用 UTM 或等面积 CRS。如需以度为单位的格网，请指定要对齐的栅格。</translation>
    </message>
    <message>
      <source>A CSV, TSV, xlsx, xls or ods file with the population of one or more regions by year.</source>
      <translation>含一个或多个区域历年人口的 CSV、TSV、xlsx、xls 或 ods 文件。</translation>
    </message>
    <message>
      <source>A GeoTIFF of people per cell in band 1, then a band for each group.</source>
      <translation>GeoTIFF，波段 1 为每个单元的人数，其后每个分组一个波段。</translation>
    </message>
    <message>
      <source>A GeoTIFF with a band for each year, then for each year and age band.</source>
      <translation>GeoTIFF，每年一个波段，其后每年的每个年龄段各一个波段。</translation>
    </message>
    <message>
      <source>A GeoTIFF with lower_80 and upper_80 as its two bands.</source>
      <translation>GeoTIFF，两个波段分别为 lower_80 和 upper_80。</translation>
    </message>
    <message>
      <source>A backtest fits the model up to an earlier year and scores it on what followed. The in-sample error is that of the fit to years that the model has seen, so it flatters. MAPE is in per cent; MAE, in the variable's own unit, stands in where a value is zero.</source>
      <translation>回测是用截至某一较早年份的数据拟合模型，再用其后的数据评分。样本内误差是对模型已见过的年份的拟合误差，因而偏乐观。MAPE 以百分比计；存在零值时改用 MAE，单位与变量相同。</translation>
    </message>
    <message>
      <source>A factor for each value of this field. Past {most} values, the rarest share one.</source>
      <translation>此字段的每个值生成一个因子。超过 {most} 个值时，最少见的值合为一个因子。</translation>
    </message>
    <message>
      <source>A file</source>
      <translation>某个文件</translation>
    </message>
    <message>
      <source>A grid, or any polygons.</source>
      <translation>格网或任意多边形。</translation>
    </message>
    <message>
      <source>A grid, or any polygons. Set this or the raster.</source>
      <translation>格网或任意多边形。此项与栅格二选一。</translation>
    </message>
    <message>
      <source>A has one predictor and B two; C and D add the interaction. Test is the RMSE with the predictors as observed, and it picks the model in bold. Blind is the RMSE with them forecast.</source>
      <translation>A 含一个预测变量，B 含两个；C 和 D 另加交互项。“检验”是预测变量取观测值时的 RMSE，据此选出加粗的模型。“盲测”是预测变量也取预测值时的 RMSE。</translation>
    </message>
    <message>
      <source>A model's expected error rests on how far its map is from that of auto, and on the merged-zone test.</source>
      <translation>模型的预期误差依据其地图与 auto 地图的差距，以及普查区合并检验得出。</translation>
    </message>
    <message>
      <source>A neural network, trained through zone sums</source>
      <translation>神经网络，通过普查区合计值训练</translation>
    </message>
    <message>
      <source>A number such as dwellings, summed in place of the count. An empty value adds nothing.</source>
      <translation>住宅套数之类的数值，以其总和代替点数。空值不计入。</translation>
    </message>
    <message>
      <source>A raster whose CRS, alignment and, unless it is set, cell size the grid takes. It may be in degrees, like WorldPop's grids; a cell size then picks the nearest multiple or fraction of its pixels.</source>
      <translation>格网沿用此栅格的 CRS 和对齐方式，未设置单元大小时也沿用其像元大小。栅格可以以度为单位，如 WorldPop 的格网；此时若设置单元大小，则取与之最接近的像元整数倍或等分。</translation>
    </message>
    <message>
      <source>A raw download, .osm.pbf or .osm. Gives buildings with type and floors, land use, roads and points.</source>
      <translation>下载的原始文件，.osm.pbf 或 .osm。可提供带类型和层数的建筑物、土地利用、道路和点。</translation>
    </message>
    <message>
      <source>A row for each area and class of the hazard: the area's fields, class (0 is below the first edge), label, and the people.</source>
      <translation>每个范围的每个灾害等级一行：该范围的字段、class（0 表示低于第一个界限）、label 和人数。</translation>
    </message>
    <message>
      <source>A row for each factor: factor, q, p and kept.</source>
      <translation>每个因子一行：factor、q、p 和 kept。</translation>
    </message>
    <message>
      <source>A row for each field: its people in all the areas, each counted once, with bounds, and its sum.</source>
      <translation>每个字段一行：所有范围内的人数（每人只计一次）及其区间，以及各范围之和。</translation>
    </message>
    <message>
      <source>A row for each model, in the order of expected_misplaced; misplaced and by_area from the merged-zone test; r2, rmse, mabe and mape of zone density, cross-validated; the same as fit_* in-sample and as sum_* for unrescaled sums; the percent of zones by relative error (re_*) and of cells by density class (cells_*); seconds, settings and failure.</source>
      <translation>每个模型一行，按 expected_misplaced 排序；普查区合并检验的 misplaced 和 by_area；普查区密度经交叉验证的 r2、rmse、mabe 和 mape；同样指标的样本内结果 fit_* 及未缩放合计值的结果 sum_*；各相对误差等级的普查区百分比（re_*）和各密度等级的单元百分比（cells_*）；以及 seconds、settings 和 failure。</translation>
    </message>
    <message>
      <source>A row for each predictor whose effect you know: its name, or a*b for the interaction, and + or -. A model that disagrees is eliminated.</source>
      <translation>每个已知作用方向的预测变量一行：名称（交互项写作 a*b）以及 + 或 -。符号不符的模型将被淘汰。</translation>
    </message>
    <message>
      <source>A row for each region and year, or a row for each region and a field for each year. A statistics office's file can be given as it is; readseries has options for those that need them.</source>
      <translation>每个区域每年一行，或每个区域一行、每年一个字段。统计部门的文件可直接使用；如需调整读取方式，可用 readseries 的选项。</translation>
    </message>
    <message>
      <source>A row for each region, year, sex and age group (its lower bound), with the kind (observed or forecast), the value, and a forecast's 80% and 95% bounds.</source>
      <translation>每个区域、年份、性别和年龄组（以其下限表示）一行，含类型（observed 或 forecast）、数值，以及预测的 80% 和 95% 区间。</translation>
    </message>
    <message>
      <source>A row for each region, year, variable and kind (observed, fitted or forecast), with the value, a forecast's 80% and 95% bounds, and the model that the region got.</source>
      <translation>每个区域、年份、变量和类型（observed、fitted 或 forecast）一行，含数值、预测的 80% 和 95% 区间，以及该区域所用的模型。</translation>
    </message>
    <message>
      <source>A row for each zone and model: census, the fields of decompose's zone errors, and the densities.</source>
      <translation>每个普查区和模型一行：census、decompose 的普查区误差各字段，以及密度。</translation>
    </message>
    <message>
      <source>A row per factor: q, p and how it was divided.</source>
      <translation>每个因子一行：q、p 及其分层方式。</translation>
    </message>
    <message>
      <source>A row per pair of a factor's strata: Welch's t and its p.</source>
      <translation>因子的每两个分层一行：Welch t 值及其 p 值。</translation>
    </message>
    <message>
      <source>A row per pair of factors: q of their crossed strata, and the kind of interaction.</source>
      <translation>每对因子一行：两者叠加分层的 q 值和交互作用类型。</translation>
    </message>
    <message>
      <source>A row per pair of factors: whether one explains significantly more than the other.</source>
      <translation>每对因子一行：其中一个的解释力是否显著高于另一个。</translation>
    </message>
    <message>
      <source>A row per region: the model, its equation, whether it beats plain ARIMA, the Ljung-Box and Shapiro-Wilk tests, and notes on the data.</source>
      <translation>每个区域一行：模型、方程、是否优于普通 ARIMA、Ljung-Box 和 Shapiro-Wilk 检验，以及数据说明。</translation>
    </message>
    <message>
      <source>A row per set of predictors at its best order, fitted on the training years, with the reason if it is not plausible. The winners also have blind_rmse, the test error when the predictors are forecast too. Framework arima has no predictors.</source>
      <translation>每组预测变量一行，取其最优阶数并在训练年份上拟合；不合理者注明原因。优胜模型另有 blind_rmse，即预测变量也取预测值时的检验误差。框架 arima 不含预测变量。</translation>
    </message>
    <message>
      <source>A row per stratum: the target's mean, and the strata that differ from it by Welch's t at 0.05.</source>
      <translation>每个分层一行：目标变量的均值，以及在 0.05 水平上经 Welch t 检验与之有差异的分层。</translation>
    </message>
    <message>
      <source>A sheet's name. Unset: the first with series of the whole population.</source>
      <translation>工作表名称。未设置时：第一个含总人口序列的工作表。</translation>
    </message>
    <message>
      <source>A source must say what it is, as in Buildings(path) or Raster(path), but one is a {type}.</source>
      <translation>数据源必须注明类型，如 Buildings(path) 或 Raster(path)，但其中一个是 {type}。</translation>
    </message>
    <message>
      <source>A table of old, new, year and share (unset: all): from that year, that share of the old region's people belongs to the new one. The past is put on today's boundaries.</source>
      <translation>含 old、new、year 和 share（未设置时：全部）的表格：从该年起，旧区域中这一比例的人口归属新区域。历史数据会换算到现行边界。</translation>
    </message>
    <message>
      <source>A table of region, year and population: official totals for a parent or a region, in some future years. The forecast meets them exactly, and moves smoothly between them.</source>
      <translation>含 region、year 和 population 的表格：上级区域或区域在未来某些年份的官方总数。预测与这些总数完全一致，并在其间平滑过渡。</translation>
    </message>
    <message>
      <source>A table of scenario, region, year and people: those added in that year beyond the baseline, who then stay. The outputs gain the field scenario.</source>
      <translation>含 scenario、region、year 和 people 的表格：该年在基准预测之外新增并留居的人口。输出会增加字段 scenario。</translation>
    </message>
    <message>
      <source>A table with the columns class and weight: your own relative densities, in place of what is generally true. Name a class as its layer does. A weight of 0 means that nobody lives there.</source>
      <translation>含 class 和 weight 两列的表格：用您自己的相对密度代替一般规律。类别名称须与图层中的一致。权重为 0 表示无人居住。</translation>
    </message>
    <message>
      <source>A test of {model} on the zones</source>
      <translation>在普查区上检验 {model}</translation>
    </message>
    <message>
      <source>A text file's, such as cp1250 or shift_jis, if letters come out wrong. Unset: inferred.</source>
      <translation>文本文件的编码，如 cp1250 或 shift_jis，出现乱码时设置。未设置时：自动推断。</translation>
    </message>
    <message>
      <source>A: one predictor</source>
      <translation>A：一个预测变量</translation>
    </message>
    <message>
      <source>AGE_BANDS has {count} bands, past the limit of {most}; the main output has every age.</source>
      <translation>AGE_BANDS 有 {count} 个年龄段，超过上限 {most}；主输出已包含所有年龄。</translation>
    </message>
    <message>
      <source>AIC</source>
      <translation>AIC</translation>
    </message>
    <message>
      <source>AIC is {ours:.1f}, against {plain:.1f} for plain ARIMA; no years were held out for a test.</source>
      <translation>AIC 为 {ours:.1f}，普通 ARIMA 为 {plain:.1f}；未留出检验年份。</translation>
    </message>
    <message>
      <source>ARIMA order</source>
      <translation>ARIMA 阶数</translation>
    </message>
    <message>
      <source>ARIMA with drift, for each series by itself</source>
      <translation>带漂移项的 ARIMA，各序列单独建模</translation>
    </message>
    <message>
      <source>About {count:.0f} in 100 are expected to be in the wrong cell.</source>
      <translation>预计每 100 人中约有 {count:.0f} 人被分到错误的单元。</translation>
    </message>
    <message>
      <source>About {ours:.0f}% of people are expected to be in the wrong cell, against {by_area:.0f}% if they were spread evenly over their zones. Counts of larger areas are surer.</source>
      <translation>预计约 {ours:.0f}% 的人口被分到错误的单元；若在各普查区内均匀分配，则为 {by_area:.0f}%。范围越大，统计的人数越可靠。</translation>
    </message>
    <message>
      <source>About {percent:.0f}% of those counted are expected to be in the wrong area.</source>
      <translation>预计所统计的人口中约有 {percent:.0f}% 被分到错误的范围。</translation>
    </message>
    <message>
      <source>Add a layer of zones with their population to the project, or try a synthetic city.</source>
      <translation>请向工程添加带人口数的普查区图层，或试用合成城市。</translation>
    </message>
    <message>
      <source>Add the shape and its people to the layer Counted shapes.</source>
      <translation>将此图形及其人数添加到图层“已统计的图形”。</translation>
    </message>
    <message>
      <source>Added up the population over: {fields} (SUM_FIELDS).</source>
      <translation>已按以下字段加总人口：{fields}（SUM_FIELDS）。</translation>
    </message>
    <message>
      <source>Adds a field to each cell for every class of points, lines, land use and buildings, and for every raster.

Areas and lengths are exact. What lies on a cell's edge counts once, and polygons of one class that overlap cover the ground once. A cell with no valid pixel gets NULL. Any polygons can be the input, though a regular grid is much faster. Run it again on its own output to add more factors.

Each field keeps a record of what it means, so it can be renamed.</source>
      <translation>为点、线、土地利用和建筑物的每个类别以及每个栅格，给各单元添加一个字段。

面积和长度均为精确值。位于单元边界上的要素只计一次，同类多边形的重叠部分也只计一次。没有有效像元的单元为 NULL。输入可以是任意多边形，但规则格网快得多。对输出再次运行即可添加更多因子。

每个字段都记录了自身的含义，因此可以重命名。</translation>
    </message>
    <message>
      <source>Adds error, and rel_error in percent, and gives the scores.</source>
      <translation>添加 error 和以百分比计的 rel_error，并给出评分。</translation>
    </message>
    <message>
      <source>Adds their product, not the fields themselves. Unset: the search takes the pair that moves most alike.</source>
      <translation>加入两字段的乘积，而非字段本身。未设置时：搜索会选用变化最相似的一对。</translation>
    </message>
    <message>
      <source>Adds volume_&lt;class&gt;, the built share weighted by this field. Text such as 12 m or 2;3 is fine. An empty value counts as the median of its class.</source>
      <translation>添加 volume_&lt;class&gt;，即按此字段加权的建筑占地比例。也可以是 12 m 或 2;3 这样的文本。空值按所属类别的中位数计。</translation>
    </message>
    <message>
      <source>Age</source>
      <translation>年龄</translation>
    </message>
    <message>
      <source>Age bands</source>
      <translation>年龄段</translation>
    </message>
    <message>
      <source>Age bands over time</source>
      <translation>各年龄段的历年变化</translation>
    </message>
    <message>
      <source>Age field</source>
      <translation>年龄字段</translation>
    </message>
    <message>
      <source>Ages</source>
      <translation>年龄段</translation>
    </message>
    <message>
      <source>Ages are in {field} (AGE_FIELD).</source>
      <translation>年龄位于 {field}（AGE_FIELD）。</translation>
    </message>
    <message>
      <source>Algorithm</source>
      <translation>算法</translation>
    </message>
    <message>
      <source>All</source>
      <translation>全部</translation>
    </message>
    <message>
      <source>All Options…</source>
      <translation>全部选项…</translation>
    </message>
    <message>
      <source>All ages</source>
      <translation>所有年龄</translation>
    </message>
    <message>
      <source>All candidates</source>
      <translation>全部候选模型</translation>
    </message>
    <message>
      <source>All together</source>
      <translation>全部模型对照</translation>
    </message>
    <message>
      <source>All, each counted once</source>
      <translation>合计（每人只计一次）</translation>
    </message>
    <message>
      <source>Also counts the people this near the shape.</source>
      <translation>同时统计距图形此距离以内的人口。</translation>
    </message>
    <message>
      <source>Also give the people of each building</source>
      <translation>同时给出每栋建筑的人口</translation>
    </message>
    <message>
      <source>Any table or layer, with a row per place.</source>
      <translation>任意表格或图层，每个地点一行。</translation>
    </message>
    <message>
      <source>Area</source>
      <translation>范围</translation>
    </message>
    <message>
      <source>Area, km²</source>
      <translation>面积，km²</translation>
    </message>
    <message>
      <source>Areas</source>
      <translation>统计范围</translation>
    </message>
    <message>
      <source>Areas that are only partly over known cells: {count}, with {share:.0%} of their ground on average. People in the rest are not counted.</source>
      <translation>有 {count} 个范围只有部分位于已知单元之上，平均占其面积的 {share:.0%}。其余部分的人口未计入。</translation>
    </message>
    <message>
      <source>Areas that lie over no known cell, and get NULL: {count}.</source>
      <translation>有 {count} 个范围不覆盖任何已知单元，结果为 NULL。</translation>
    </message>
    <message>
      <source>As counted</source>
      <translation>普查现状</translation>
    </message>
    <message>
      <source>Autocorrelation by lag</source>
      <translation>各滞后阶的自相关</translation>
    </message>
    <message>
      <source>Autocorrelation of the residuals</source>
      <translation>残差的自相关</translation>
    </message>
    <message>
      <source>Automatic</source>
      <translation>自动</translation>
    </message>
    <message>
      <source>Average MAPE</source>
      <translation>平均 MAPE</translation>
    </message>
    <message>
      <source>B goes back one step, Σ is a flow's running sum, and ε is white noise. The constant is the drift, which is the mean growth per step that the predictors leave unexplained, times one less the sum of the AR terms. A coefficient shows that two series moved together, not that one caused the other.</source>
      <translation>B 为滞后一步的算子，Σ 为流量的累计和，ε 为白噪声。常数项 = 漂移 ×（1 − AR 系数之和），其中漂移（drift）是预测变量未能解释的每步平均增长。系数只表明两个序列同步变化，并不表明因果关系。</translation>
    </message>
    <message>
      <source>B: two predictors</source>
      <translation>B：两个预测变量</translation>
    </message>
    <message>
      <source>BREAKS must be rising numbers, such as 0.5; 2.</source>
      <translation>BREAKS 必须是递增的数字，如 0.5; 2。</translation>
    </message>
    <message>
      <source>BREAKS of {text} could be one edge or two; use a decimal point, and ; between edges.</source>
      <translation>BREAKS 中的 {text} 可能是一个界限，也可能是两个；请用点号作小数点，并用 ; 分隔各界限。</translation>
    </message>
    <message>
      <source>BY_BUILDING needs buildings; set BUILDINGS or OSM, or skip that output.</source>
      <translation>BY_BUILDING 需要建筑物；请设置 BUILDINGS 或 OSM，或跳过该输出。</translation>
    </message>
    <message>
      <source>Backtest</source>
      <translation>回测</translation>
    </message>
    <message>
      <source>Backtest is out of sample, over all years ahead, and 1 year is its first year. Fit is in-sample, and flatters. Each model forecasts with the window in bold.</source>
      <translation>“回测”为样本外误差，涵盖所有预测年份，“1 年”为其中第一年。“拟合”为样本内误差，偏乐观。各模型用加粗的窗口进行预测。</translation>
    </message>
    <message>
      <source>Backtest, all years ahead</source>
      <translation>回测，所有预测年份</translation>
    </message>
    <message>
      <source>Backtest, one year ahead</source>
      <translation>回测，提前一年</translation>
    </message>
    <message>
      <source>Best subset is exact for the size that it chose, {size}. For some sizes from {least} to {most} the search reached its limit of work, and cross-validation judged the best subsets found by then.</source>
      <translation>对于所选的子集大小 {size}，最优子集是精确解。对 {least} 至 {most} 之间的部分大小，搜索达到了计算量上限，交叉验证评估的是截至当时找到的最优子集。</translation>
    </message>
    <message>
      <source>Best subset is not exact: {count} factors are too many to search in full, so it added them one by one and improved the subsets by swaps. Choose fewer factors for an exact search.</source>
      <translation>最优子集不是精确解：{count} 个因子过多，无法穷举，因此逐个加入因子并通过替换改进子集。如需精确搜索，请减少因子。</translation>
    </message>
    <message>
      <source>Best subset regression</source>
      <translation>最优子集回归</translation>
    </message>
    <message>
      <source>Beyond the backtests</source>
      <translation>超出回测范围</translation>
    </message>
    <message>
      <source>Blind</source>
      <translation>盲测</translation>
    </message>
    <message>
      <source>Blocks with their true population.</source>
      <translation>街区及其真实人口。</translation>
    </message>
    <message>
      <source>Boosted trees, trained through zone sums</source>
      <translation>提升树，通过普查区合计值训练</translation>
    </message>
    <message>
      <source>Boundaries</source>
      <translation>边界</translation>
    </message>
    <message>
      <source>Boundaries' id field</source>
      <translation>边界的 ID 字段</translation>
    </message>
    <message>
      <source>Boundary changes</source>
      <translation>边界变更</translation>
    </message>
    <message>
      <source>Bounds raster</source>
      <translation>区间栅格</translation>
    </message>
    <message>
      <source>Build grid</source>
      <translation>构建格网</translation>
    </message>
    <message>
      <source>Buildings</source>
      <translation>建筑物</translation>
    </message>
    <message>
      <source>Buildings would help most, such as an OpenStreetMap download's; or else a raster of built-up area.</source>
      <translation>补充建筑物最有帮助，例如 OpenStreetMap 下载文件中的建筑物；其次是建成区栅格。</translation>
    </message>
    <message>
      <source>Built-up area</source>
      <translation>建成区</translation>
    </message>
    <message>
      <source>By lag, with the bound that white noise keeps within at 95% of lags.</source>
      <translation>按滞后阶列出，并给出白噪声在 95% 的滞后阶上不会超出的界限。</translation>
    </message>
    <message>
      <source>C: one predictor and the interaction</source>
      <translation>C：一个预测变量及交互项</translation>
    </message>
    <message>
      <source>CELL_SIZE must be above zero; give a number of metres.</source>
      <translation>CELL_SIZE 必须大于零；请输入以米为单位的数值。</translation>
    </message>
    <message>
      <source>CHANGES moves people to {region} in {year}, but the table has no such region; check its id.</source>
      <translation>CHANGES 在 {year} 年将人口划入 {region}，但表中没有该区域；请检查其 ID。</translation>
    </message>
    <message>
      <source>CLASS_WEIGHTS gives {name} two weights; keep one.</source>
      <translation>CLASS_WEIGHTS 为 {name} 指定了两个权重；请只保留一个。</translation>
    </message>
    <message>
      <source>CONTROLS has no population for a year after {last}; add some.</source>
      <translation>CONTROLS 中没有 {last} 年之后的人口数；请补充。</translation>
    </message>
    <message>
      <source>CONTROLS has the variants {variants}, and the forecast follows {central}.</source>
      <translation>CONTROLS 含有多个方案：{variants}；预测遵循其中的 {central}。</translation>
    </message>
    <message>
      <source>CONTROLS has the variants {variants}; filter it to the one that the forecast is to follow.</source>
      <translation>CONTROLS 含有多个方案：{variants}；请筛选出预测要遵循的那一个。</translation>
    </message>
    <message>
      <source>CRS differs from that of TEMPLATE; set only one of them.</source>
      <translation>CRS 与 TEMPLATE 的坐标参照系不同；请只设置其中一项。</translation>
    </message>
    <message>
      <source>CRS of the grid</source>
      <translation>格网的 CRS</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Cancelled.</source>
      <translation>已取消。</translation>
    </message>
    <message>
      <source>Cancelled; nothing was installed.</source>
      <translation>已取消；未安装任何内容。</translation>
    </message>
    <message>
      <source>Cancelled; nothing was written.</source>
      <translation>已取消；未写入任何内容。</translation>
    </message>
    <message>
      <source>Candidate models</source>
      <translation>候选模型</translation>
    </message>
    <message>
      <source>Cannot open {file} as a workbook ({error}); open it in a spreadsheet and save it as xlsx or CSV.</source>
      <translation>无法将 {file} 作为工作簿打开（{error}）；请用电子表格软件打开，并另存为 xlsx 或 CSV。</translation>
    </message>
    <message>
      <source>Cannot read {file} ({error}); check that it is whole, and that no program has locked it.</source>
      <translation>无法读取 {file}（{error}）；请检查文件是否完整，以及是否被其他程序锁定。</translation>
    </message>
    <message>
      <source>Cannot tell the sexes in field {field} of {table} ({values}); write them as male and female.</source>
      <translation>无法识别 {table} 的字段 {field} 中的性别（{values}）；请写成 male 和 female。</translation>
    </message>
    <message>
      <source>Cannot tell which field of {table} is the population; set POPULATION_FIELD to one of: {fields}, or LAYOUT in readseries if those are regions.</source>
      <translation>无法判断 {table} 的哪个字段是人口；请将 POPULATION_FIELD 设为以下之一：{fields}；若这些是区域，请在 readseries 中设置 LAYOUT。</translation>
    </message>
    <message>
      <source>Cannot tell which field of {table} is the population; set TABLE_POPULATION_FIELD to one of: {fields}.</source>
      <translation>无法判断 {table} 的哪个字段是人口；请将 TABLE_POPULATION_FIELD 设为以下之一：{fields}。</translation>
    </message>
    <message>
      <source>Cell size in metres</source>
      <translation>单元大小（米）</translation>
    </message>
    <message>
      <source>Cells a side. Smaller tiles take less memory; the result is the same. Unset: 256.</source>
      <translation>每边的单元数。分块越小占用内存越少，结果不变。未设置：256。</translation>
    </message>
    <message>
      <source>Cells are {seconds:.3g} seconds of arc: about {width:.0f} by {height:.0f} m.</source>
      <translation>单元边长为 {seconds:.3g} 角秒，约 {width:.0f} × {height:.0f} 米。</translation>
    </message>
    <message>
      <source>Cells are {size:g} m, to suit the zones.</source>
      <translation>根据普查区的大小，单元边长取 {size:g} 米。</translation>
    </message>
    <message>
      <source>Cells by people per km², %</source>
      <translation>各密度等级（人/km²）的单元占比，%</translation>
    </message>
    <message>
      <source>Cells that cover the zones, with a field for each factor, as extractfactors writes them.</source>
      <translation>覆盖普查区的格网单元，每个因子一个字段，与 extractfactors 的输出相同。</translation>
    </message>
    <message>
      <source>Cells with cell_id, row and col.</source>
      <translation>带有 cell_id、row 和 col 的格网单元。</translation>
    </message>
    <message>
      <source>Census</source>
      <translation>普查值</translation>
    </message>
    <message>
      <source>Census zones</source>
      <translation>普查区</translation>
    </message>
    <message>
      <source>Census zones: {layer}. Zones: {count:,}. People: {people:,.0f}.</source>
      <translation>普查区：{layer}。普查区数：{count:,}。人数：{people:,.0f}。</translation>
    </message>
    <message>
      <source>Change to {year}, %</source>
      <translation>至 {year} 年的变化，%</translation>
    </message>
    <message>
      <source>Change, %</source>
      <translation>变化，%</translation>
    </message>
    <message>
      <source>Charts, errors and importance on one page that needs no network.</source>
      <translation>图表、误差和重要性汇于一页，无需联网。</translation>
    </message>
    <message>
      <source>Choose a grid with factors, such as the output of Map population, and its census zones, and press Run. Results from the Processing Toolbox appear here too.</source>
      <translation>选择带因子的格网（如“人口空间化”的输出）及其普查区，然后点击“运行”。数据处理工具箱的结果也会显示在这里。</translation>
    </message>
    <message>
      <source>Choose a layer</source>
      <translation>选择图层</translation>
    </message>
    <message>
      <source>Choose a table of populations by year, and press Run. Forecasts from the Processing Toolbox appear here too.</source>
      <translation>选择历年人口表，然后点击“运行”。数据处理工具箱的预测结果也会显示在这里。</translation>
    </message>
    <message>
      <source>Choose the zones' population field, or a table of populations.</source>
      <translation>请选择分区的人口字段，或一张人口表。</translation>
    </message>
    <message>
      <source>Choosing a model shows its map.</source>
      <translation>选择模型即可显示其地图。</translation>
    </message>
    <message>
      <source>Chosen</source>
      <translation>选用</translation>
    </message>
    <message>
      <source>Chosen settings</source>
      <translation>选用的设置</translation>
    </message>
    <message>
      <source>Class</source>
      <translation>类别</translation>
    </message>
    <message>
      <source>Class edges</source>
      <translation>分级界限</translation>
    </message>
    <message>
      <source>Class field</source>
      <translation>类别字段</translation>
    </message>
    <message>
      <source>Class of each zone</source>
      <translation>普查区的类别</translation>
    </message>
    <message>
      <source>Class {classes} has under {least} zones to learn from, so it gets the model of all zones.</source>
      <translation>类别 {classes} 可供学习的普查区不足 {least} 个，因此使用全部普查区的模型。</translation>
    </message>
    <message>
      <source>Classes</source>
      <translation>分级</translation>
    </message>
    <message>
      <source>Click a model to see its map.</source>
      <translation>点击模型查看其地图。</translation>
    </message>
    <message>
      <source>Click a point to flash its zone on the map. Scroll to zoom.</source>
      <translation>点击数据点，可在地图上闪烁对应的普查区。滚动滚轮可缩放。</translation>
    </message>
    <message>
      <source>Click each corner on the map, and right-click to finish. One click alone gives a circle.</source>
      <translation>在地图上依次点击各顶点，右键点击结束。只点击一次则得到一个圆。</translation>
    </message>
    <message>
      <source>Coefficient</source>
      <translation>系数</translation>
    </message>
    <message>
      <source>Coefficients</source>
      <translation>系数</translation>
    </message>
    <message>
      <source>Coefficients of the linear models: people per km², for factors scaled from 0 to 1.</source>
      <translation>线性模型的系数：单位为人/km²，因子已归一化到 0 至 1。</translation>
    </message>
    <message>
      <source>Compare forecasting models</source>
      <translation>比较预测模型</translation>
    </message>
    <message>
      <source>Compare models</source>
      <translation>比较模型</translation>
    </message>
    <message>
      <source>Controls up to {last} are not used, as those years are counted.</source>
      <translation>{last} 年及以前已有实际统计数，因此不使用这些年份的控制总数。</translation>
    </message>
    <message>
      <source>Coordinates could not be converted from {source} to {target}; check that each layer has its right CRS and, if you are offline, that PROJ_NETWORK is OFF.</source>
      <translation>无法将坐标从 {source} 转换到 {target}；请检查各图层的 CRS 是否正确；若未联网，请确认 PROJ_NETWORK 为 OFF。</translation>
    </message>
    <message>
      <source>Copy the numbers as text</source>
      <translation>将数值复制为文本</translation>
    </message>
    <message>
      <source>Correlation</source>
      <translation>相关系数</translation>
    </message>
    <message>
      <source>Could be chance</source>
      <translation>可能出于偶然</translation>
    </message>
    <message>
      <source>Count</source>
      <translation>频数</translation>
    </message>
    <message>
      <source>Count by District or Hazard…</source>
      <translation>按区域或灾害统计…</translation>
    </message>
    <message>
      <source>Count the people in a shape</source>
      <translation>统计图形内的人口</translation>
    </message>
    <message>
      <source>Count the people within this distance of each feature, whatever its CRS. 0 takes polygons as they are.</source>
      <translation>统计距每个要素此距离以内的人口，与其 CRS 无关。为 0 时按多边形原样统计。</translation>
    </message>
    <message>
      <source>Counted</source>
      <translation>普查值</translation>
    </message>
    <message>
      <source>Counted from 1. Everything above it is passed over. Unset: inferred.</source>
      <translation>从 1 起计，其上方的内容均被跳过。未设置时：自动推断。</translation>
    </message>
    <message>
      <source>Counted from each region's last population. Unset: 10, or to the end of a longer scenario.</source>
      <translation>从各区域最后一个人口数据起算。未设置时：10 年；若情景更长，则到情景结束。</translation>
    </message>
    <message>
      <source>Counted from the field {field} of the map “{layer}”.</source>
      <translation>根据地图“{layer}”的字段 {field} 统计。</translation>
    </message>
    <message>
      <source>Counted shapes</source>
      <translation>已统计的图形</translation>
    </message>
    <message>
      <source>Counting each person once, the areas hold {total} of {field}.</source>
      <translation>每人只计一次，各范围内的 {field} 共计 {total}。</translation>
    </message>
    <message>
      <source>Counting {field} of {layer}.</source>
      <translation>正在统计 {layer} 的 {field}。</translation>
    </message>
    <message>
      <source>Counting…</source>
      <translation>正在统计…</translation>
    </message>
    <message>
      <source>Counts by age, sex and the like. Each gets a field, spread as the population is, with its totals kept.</source>
      <translation>按年龄、性别等划分的人数。每组生成一个字段，按人口的分布分配，并保持各组总数不变。</translation>
    </message>
    <message>
      <source>Counts the people of 65 and over within 500 m of each clinic in 2035, with bounds. It forecasts the zones by age, spreads them over today's map, and sums that around the areas, which are the clinics.</source>
      <translation>统计 2035 年各诊所 500 米以内 65 岁及以上的人口，并给出区间。先按年龄预测各普查区的人口，再按现状地图分配，最后在各统计范围（即诊所）周围汇总。</translation>
    </message>
    <message>
      <source>Counts the people of a population map in any areas, such as flood zones, new wards or buildings, or within a distance of schools or roads.

A map made by PopDecomp knows where in each cell its people live, so its counts are exact and have 80% bounds. In any other grid a cell is split by area. Areas that overlap each count the people that they share; the log and the totals also count each person once. An area whose people are unknown gets NULL.

With a hazard raster it gives the people by area and class, such as flood depth. With a field of true counts, it scores the map.</source>
      <translation>统计人口地图在任意范围（如洪涝区、新划分的辖区或建筑物）内，或距学校、道路一定距离以内的人口。

PopDecomp 生成的地图记录了人口在每个单元内的位置，因此可精确统计，并附有 80% 区间。其他格网的单元则按面积拆分。相互重叠的范围各自计入共有的人口；日志和合计表还会给出每人只计一次的结果。人口未知的范围得到 NULL。

若给出灾害栅格，会按范围和等级（如淹没深度）给出人数。若给出真实人数字段，还会对地图评分。</translation>
    </message>
    <message>
      <source>Counts to add up. Unset: population, or a future map's last year; for a raster, its other bands too. For a raster, give band names or numbers.</source>
      <translation>要加总的人数。未设置时：population，未来人口地图则为最后一年；栅格还包括其他波段。对于栅格，请填写波段名称或编号。</translation>
    </message>
    <message>
      <source>D: two predictors and the interaction</source>
      <translation>D：两个预测变量及交互项</translation>
    </message>
    <message>
      <source>DENSITY_CLASSES must be rising numbers with no thousands separators, such as 17000; 60000.</source>
      <translation>DENSITY_CLASSES 必须是递增且不含千位分隔符的数字，如 17000; 60000。</translation>
    </message>
    <message>
      <source>DISTRICT_FIELD and OUTPUT_FOLDER go together; set both or neither.</source>
      <translation>DISTRICT_FIELD 与 OUTPUT_FOLDER 须配合使用；请同时设置或都不设置。</translation>
    </message>
    <message>
      <source>Dask scheduler</source>
      <translation>Dask 调度器</translation>
    </message>
    <message>
      <source>Decimal mark</source>
      <translation>小数点符号</translation>
    </message>
    <message>
      <source>Decompose population</source>
      <translation>人口分解</translation>
    </message>
    <message>
      <source>Decomposes the same zones with every model, and ranks the models by the people expected in the wrong cell.

That rests on how far each map is from the default model's, and on the merged-zone test: neighbouring zones are merged in pairs and split again. A model is named the best only where that test tells it from the rest. Beside it stands the whole assessment of the Guangzhou study. A model that fails gets a row that says why.</source>
      <translation>用每个模型分解同一批普查区，并按预计被分到错误单元的人口为模型排名。

排名依据是各地图与默认模型地图的差距，以及普查区合并检验：将相邻普查区两两合并后再拆分。只有该检验能将某个模型与其余所有模型区分开时，才称其为最优。同时给出广州研究的全套评价指标。失败的模型也占一行，并注明原因。</translation>
    </message>
    <message>
      <source>Demo ages</source>
      <translation>演示分年龄人口</translation>
    </message>
    <message>
      <source>Demo buildings</source>
      <translation>演示建筑物</translation>
    </message>
    <message>
      <source>Demo city (synthetic)</source>
      <translation>演示城市（合成数据）</translation>
    </message>
    <message>
      <source>Demo clinics</source>
      <translation>演示诊所</translation>
    </message>
    <message>
      <source>Demo land use</source>
      <translation>演示土地利用</translation>
    </message>
    <message>
      <source>Demo points of interest</source>
      <translation>演示兴趣点</translation>
    </message>
    <message>
      <source>Demo population series</source>
      <translation>演示人口序列</translation>
    </message>
    <message>
      <source>Demo roads</source>
      <translation>演示道路</translation>
    </message>
    <message>
      <source>Demo true blocks</source>
      <translation>演示街区真值</translation>
    </message>
    <message>
      <source>Demo zones</source>
      <translation>演示普查区</translation>
    </message>
    <message>
      <source>Density classes</source>
      <translation>密度分级</translation>
    </message>
    <message>
      <source>Density, cross-validated</source>
      <translation>密度（交叉验证）</translation>
    </message>
    <message>
      <source>Developments</source>
      <translation>新建住区</translation>
    </message>
    <message>
      <source>Distance in metres</source>
      <translation>距离（米）</translation>
    </message>
    <message>
      <source>District</source>
      <translation>行政区</translation>
    </message>
    <message>
      <source>District field</source>
      <translation>行政区字段</translation>
    </message>
    <message>
      <source>District folder</source>
      <translation>行政区文件夹</translation>
    </message>
    <message>
      <source>Draw a Shape</source>
      <translation>绘制图形</translation>
    </message>
    <message>
      <source>Draw a shape, or select features of any layer on the map.</source>
      <translation>请绘制图形，或在地图上选择任意图层的要素。</translation>
    </message>
    <message>
      <source>Dynamic regression</source>
      <translation>动态回归</translation>
    </message>
    <message>
      <source>Dynamic regression's tests of residuals</source>
      <translation>动态回归的残差检验</translation>
    </message>
    <message>
      <source>Each bin's ends and count, and the count of a normal distribution.</source>
      <translation>各组的上下限和频数，以及正态分布下的频数。</translation>
    </message>
    <message>
      <source>Each column is a region (LAYOUT): {fields}.</source>
      <translation>每列为一个区域（LAYOUT）：{fields}。</translation>
    </message>
    <message>
      <source>Each dot is a zone. Red zones got too many people and blue too few; grey ones are empty or untested.</source>
      <translation>每个点代表一个普查区。红色普查区分得的人数偏多，蓝色偏少；灰色为无人或未经检验。</translation>
    </message>
    <message>
      <source>Each fit of SVR learnt from a random {most} of the {count} zones.</source>
      <translation>SVR 每次拟合从 {count} 个普查区中随机抽取 {most} 个进行学习。</translation>
    </message>
    <message>
      <source>Each framework's winner and plain ARIMA over the test years, given the predictors as observed.</source>
      <translation>各框架的优胜模型和普通 ARIMA 在检验年份的预测，预测变量取观测值。</translation>
    </message>
    <message>
      <source>Each is taken for points, lines, land use or buildings by its shapes and its name, and its class and height fields are found. Its factors bear its name, as in poi_&lt;layer name&gt;.</source>
      <translation>根据几何类型和名称，将每个图层识别为点、线、土地利用或建筑物，并自动查找其类别字段和高度字段。因子以图层命名，如 poi_&lt;layer name&gt;。</translation>
    </message>
    <message>
      <source>Each model saw only the counts up to {years}, and was scored on what followed. The pyramid's error adds up the errors of all five-year groups and sexes, as a share of the region's people. A band's error is a share of the band. Both are averaged over the regions.</source>
      <translation>各模型只使用截至 {years} 年的数据，再用其后的数据评分。金字塔误差是各性别、各五岁年龄组的误差之和占区域人口的比例。年龄段误差是误差占该年龄段人口的比例。两者均取各区域的平均值。</translation>
    </message>
    <message>
      <source>Each model's error by window and variable: MAPE in per cent, or MAE for a variable that is ever zero. backtest is out of sample, over all years ahead; one_year is its first year; in_sample is the fit.</source>
      <translation>各模型按窗口和变量列出的误差：以百分比计的 MAPE，含零值的变量则为 MAE。backtest 为样本外误差，涵盖所有预测年份；one_year 为其中第一年；in_sample 为拟合误差。</translation>
    </message>
    <message>
      <source>Each model's map</source>
      <translation>各模型的地图</translation>
    </message>
    <message>
      <source>Each of these had the lowest AIC left in its framework, and a sign against your table.</source>
      <translation>这些模型都曾是所在框架剩余模型中 AIC 最低的，但符号与您的表格不符。</translation>
    </message>
    <message>
      <source>Each other variable's share of XGBoost's gain in a fit to each region's population, on the observed years and with the forecast added.</source>
      <translation>用 XGBoost 拟合各区域人口时，其他各变量的增益占比，分别基于观测年份和加入预测后的数据。</translation>
    </message>
    <message>
      <source>Each region's code or name. Unset: the field called region, or else the one that tells the rows apart; with none, the table is one region.</source>
      <translation>各区域的代码或名称。未设置时：名为 region 的字段，否则为能区分各行的字段；若都没有，则整张表视为一个区域。</translation>
    </message>
    <message>
      <source>Each region's population.</source>
      <translation>各区域的人口。</translation>
    </message>
    <message>
      <source>Each region's state or province. Parents get rows too, and their regions add up to them.</source>
      <translation>各区域所属的州或省。上级区域也会生成行，且等于其下各区域之和。</translation>
    </message>
    <message>
      <source>Each tree of the random forest drew {most} of the {count} zones.</source>
      <translation>随机森林的每棵树从 {count} 个普查区中抽取了 {most} 个。</translation>
    </message>
    <message>
      <source>Each unit in the table is taken as {count:,.12g} people (MULTIPLIER).</source>
      <translation>表中每个单位按 {count:,.12g} 人计（MULTIPLIER）。</translation>
    </message>
    <message>
      <source>Each variable's share of XGBoost's gain in a fit to one region's population, averaged over the largest {count:,} regions. It shows what moves with the population, not what causes it.</source>
      <translation>用 XGBoost 拟合单个区域人口时各变量的增益占比，取最大的 {count:,} 个区域的平均值。它表明哪些变量与人口同步变化，而非人口变化的原因。</translation>
    </message>
    <message>
      <source>Each zone's forecast is spread as its people are today, apart from any planned homes.</source>
      <translation>除规划住宅外，各普查区的预测人口均按现状人口分布进行分配。</translation>
    </message>
    <message>
      <source>Each zone's people are shared among its cells in proportion to a weight. The weights come from the model {model} ({label}).</source>
      <translation>各普查区的人口按权重比例分配到其单元。权重来自模型 {model}（{label}）。</translation>
    </message>
    <message>
      <source>Each zone's people by sex and age, in four censuses.</source>
      <translation>四次普查中各普查区分性别、分年龄的人口。</translation>
    </message>
    <message>
      <source>Each zone's people, unless a table of populations has them. NULL means unknown, not zero; numbers stored as text are fine.</source>
      <translation>各分区的人口；若由人口表提供则无需设置。NULL 表示未知而非零；以文本存储的数字也可以。</translation>
    </message>
    <message>
      <source>Each zone's population by year.</source>
      <translation>各普查区的历年人口。</translation>
    </message>
    <message>
      <source>Ecological detector</source>
      <translation>生态探测器</translation>
    </message>
    <message>
      <source>Edges of the report's density classes in people per km², separated by semicolons.</source>
      <translation>报告中密度分级的界限，单位为人/km²，以分号分隔。</translation>
    </message>
    <message>
      <source>Edit a Copy of the Model…</source>
      <translation>编辑模型副本…</translation>
    </message>
    <message>
      <source>Elastic net</source>
      <translation>弹性网络</translation>
    </message>
    <message>
      <source>Elevation, travel time and the like. Gives each band's mean by area, as mean_&lt;layer name&gt;.</source>
      <translation>高程、出行时间等。得出每个波段按面积加权的均值，字段为 mean_&lt;layer name&gt;。</translation>
    </message>
    <message>
      <source>Eliminated for their signs</source>
      <translation>因符号不符而淘汰</translation>
    </message>
    <message>
      <source>Encoding</source>
      <translation>编码</translation>
    </message>
    <message>
      <source>End of the data</source>
      <translation>数据终点</translation>
    </message>
    <message>
      <source>End of the training years</source>
      <translation>训练年份终点</translation>
    </message>
    <message>
      <source>Equal</source>
      <translation>相等</translation>
    </message>
    <message>
      <source>Equation</source>
      <translation>方程</translation>
    </message>
    <message>
      <source>Error {ahead} years ahead, %</source>
      <translation>提前 {ahead} 年的误差，%</translation>
    </message>
    <message>
      <source>Error, %</source>
      <translation>误差，%</translation>
    </message>
    <message>
      <source>Errors</source>
      <translation>误差</translation>
    </message>
    <message>
      <source>Estimate</source>
      <translation>估计值</translation>
    </message>
    <message>
      <source>Estimate zones with no count</source>
      <translation>估计没有人口数的普查区</translation>
    </message>
    <message>
      <source>Estimated from the other zones, as they have no count: {zones}. They hold about {people:,.0f}.</source>
      <translation>以下普查区没有人口数，已根据其他普查区估计：{zones}。共约 {people:,.0f} 人。</translation>
    </message>
    <message>
      <source>Every algorithm</source>
      <translation>所有算法</translation>
    </message>
    <message>
      <source>Every figure for {years} is 0, so it is taken as not counted.</source>
      <translation>{years} 年的数值全为 0，因此视为未统计。</translation>
    </message>
    <message>
      <source>Every map</source>
      <translation>所有地图</translation>
    </message>
    <message>
      <source>Every output is skipped; set OUTPUT or OUTPUT_RASTER.</source>
      <translation>所有输出都被跳过；请设置 OUTPUT 或 OUTPUT_RASTER。</translation>
    </message>
    <message>
      <source>Every region's forecast change, against its size in {year}.</source>
      <translation>各区域的预测变化与其 {year} 年规模的关系。</translation>
    </message>
    <message>
      <source>Example models</source>
      <translation>示例模型</translation>
    </message>
    <message>
      <source>Expected signs</source>
      <translation>预期符号</translation>
    </message>
    <message>
      <source>Explain and forecast with dynamic regression</source>
      <translation>用动态回归解释和预测</translation>
    </message>
    <message>
      <source>Exposure</source>
      <translation>暴露人口</translation>
    </message>
    <message>
      <source>Extract factors</source>
      <translation>提取因子</translation>
    </message>
    <message>
      <source>FILTER has a part without an equals sign; write it like: sex=Female; age=Total.</source>
      <translation>FILTER 中有一部分缺少等号；请按此格式填写：sex=Female; age=Total。</translation>
    </message>
    <message>
      <source>Factor</source>
      <translation>因子</translation>
    </message>
    <message>
      <source>Factor detector</source>
      <translation>因子探测器</translation>
    </message>
    <message>
      <source>Factor scores</source>
      <translation>因子得分</translation>
    </message>
    <message>
      <source>Factor {factor} has {count} strata, and the risk detector compares at most {most}; leave it out, or have its numbers cut into classes.</source>
      <translation>因子 {factor} 有 {count} 个分层，而风险探测器最多比较 {most} 个；请去掉该因子，或对其数值分级。</translation>
    </message>
    <message>
      <source>Factors</source>
      <translation>因子</translation>
    </message>
    <message>
      <source>Factors: {factors}</source>
      <translation>因子：{factors}</translation>
    </message>
    <message>
      <source>Fewer if the grid has fewer cells.</source>
      <translation>若格网的单元数更少，点数也相应减少。</translation>
    </message>
    <message>
      <source>Fewer where there are: {things}.</source>
      <translation>有以下要素的地方人口较少：{things}。</translation>
    </message>
    <message>
      <source>Field of their residents</source>
      <translation>居住人数字段</translation>
    </message>
    <message>
      <source>Field of today's people</source>
      <translation>现状人口字段</translation>
    </message>
    <message>
      <source>Field {field} is not used: {error}</source>
      <translation>未使用字段 {field}：{error}</translation>
    </message>
    <message>
      <source>Field {field} of layer {layer} holds {count} numbers; choose a target with at least {fewest}.</source>
      <translation>图层 {layer} 的字段 {field} 含 {count} 个数值；请选择至少有 {fewest} 个数值的目标变量。</translation>
    </message>
    <message>
      <source>Field {field} of layer {layer} is the same in every row; choose a target that varies.</source>
      <translation>图层 {layer} 的字段 {field} 在各行中都相同；请选择有变化的目标变量。</translation>
    </message>
    <message>
      <source>Field {field} of {layer} is empty; choose another.</source>
      <translation>{layer} 的字段 {field} 为空；请另选字段。</translation>
    </message>
    <message>
      <source>Fields that may explain the population. Unset: the search takes every other field of numbers, but for those named as counts of people, such as pop_65 or males.</source>
      <translation>可能解释人口的字段。未设置时：搜索其余所有数值字段，但名称表示人数的字段（如 pop_65 或 males）除外。</translation>
    </message>
    <message>
      <source>Fields to add up</source>
      <translation>要加总的字段</translation>
    </message>
    <message>
      <source>Fields whose groups have no total and do not overlap, such as: tenure; marital status.</source>
      <translation>各分组没有合计且互不重叠的字段，如：tenure; marital status。</translation>
    </message>
    <message>
      <source>File</source>
      <translation>文件</translation>
    </message>
    <message>
      <source>Filled blank cells from those above in: {fields}.</source>
      <translation>已用上方的值填充以下字段的空白单元格：{fields}。</translation>
    </message>
    <message>
      <source>Filled {count} missing values of {field} from the nearest years, in: {regions}.</source>
      <translation>已根据最近的年份填补 {field} 的 {count} 个缺失值，涉及：{regions}。</translation>
    </message>
    <message>
      <source>Finding</source>
      <translation>结论</translation>
    </message>
    <message>
      <source>Fit</source>
      <translation>拟合</translation>
    </message>
    <message>
      <source>Fitted</source>
      <translation>拟合值</translation>
    </message>
    <message>
      <source>Flatpak's QGIS has no pip; in a terminal, run {command} and restart QGIS.</source>
      <translation>Flatpak 版 QGIS 没有 pip；请在终端中运行 {command}，然后重启 QGIS。</translation>
    </message>
    <message>
      <source>Floors or height</source>
      <translation>层数或高度</translation>
    </message>
    <message>
      <source>Floors or height of each building</source>
      <translation>建筑物的层数或高度</translation>
    </message>
    <message>
      <source>Footprints. Gives the share of the cell built on, as built_&lt;class&gt;, and the room for residents that the buildings' sizes suggest, as living_&lt;class&gt;.</source>
      <translation>建筑物轮廓。得出单元内的建筑占地比例，字段为 built_&lt;class&gt;；以及根据建筑物大小推算的居住空间，字段为 living_&lt;class&gt;。</translation>
    </message>
    <message>
      <source>For other makers' grids: the polygons within which a cell's people live, so that coasts lose nobody.</source>
      <translation>用于其他来源的格网：单元的人口只居住在这些多边形内，以免漏计沿海人口。</translation>
    </message>
    <message>
      <source>For quantile, natural_breaks and equal_interval. Tied values can leave fewer.</source>
      <translation>用于 quantile、natural_breaks 和 equal_interval。存在相同值时，级数可能更少。</translation>
    </message>
    <message>
      <source>Forecast</source>
      <translation>预测</translation>
    </message>
    <message>
      <source>Forecast Population…</source>
      <translation>人口预测…</translation>
    </message>
    <message>
      <source>Forecast by age and sex</source>
      <translation>分年龄性别预测</translation>
    </message>
    <message>
      <source>Forecast by age band</source>
      <translation>分年龄段预测</translation>
    </message>
    <message>
      <source>Forecast change by age band</source>
      <translation>各年龄段的预测变化</translation>
    </message>
    <message>
      <source>Forecast change in population</source>
      <translation>预测的人口变化</translation>
    </message>
    <message>
      <source>Forecast errors</source>
      <translation>预测误差</translation>
    </message>
    <message>
      <source>Forecast errors by age</source>
      <translation>分年龄预测误差</translation>
    </message>
    <message>
      <source>Forecast population</source>
      <translation>人口预测</translation>
    </message>
    <message>
      <source>Forecast to map</source>
      <translation>从预测到地图</translation>
    </message>
    <message>
      <source>Forecasts</source>
      <translation>预测结果</translation>
    </message>
    <message>
      <source>Forecasts a population from predictors such as unemployment or prices, with an equation that you can inspect: a regression with ARIMA errors and drift.

Every set of one or two predictors is fitted, with and without an interaction. In each of these four frameworks the lowest AIC with the expected signs wins. The winner that best forecasts the test years is refitted on all years, and shown beside plain ARIMA. Each region gets its own search.

A flow, such as net migration or completed dwellings, adds to each year's growth. Other predictors set the population's level.

For a scenario, add rows for future years that have predictors and no population. Predictors with no scenario are forecast, and their error widens the intervals.</source>
      <translation>根据失业率、物价等预测变量预测人口，并给出可查看的方程：带 ARIMA 误差和漂移项的回归。

对一个或两个预测变量的每种组合，分别拟合含与不含交互项的模型。在这四个框架中，符号符合预期且 AIC 最低者胜出。对检验年份预测最准的优胜模型会用全部年份重新拟合，并与普通 ARIMA 对照显示。每个区域单独搜索。

净迁移、竣工住宅等流量计入每年的增长。其他预测变量决定人口的水平。

如需设定情景，请为未来年份添加只有预测变量、没有人口的行。没有情景的预测变量会被预测，其误差会使区间变宽。</translation>
    </message>
    <message>
      <source>Forecasts and comparisons</source>
      <translation>预测与比较</translation>
    </message>
    <message>
      <source>Forecasts each region's people by age and sex, with 80% and 95% bounds.

It carries each cohort forward, and needs only counts by age: yearly, or two censuses. Ages may be single years or groups, and sex is optional. Ages add up to totals, and regions to their parents.

The model is tested on the table's own past, beside the textbook method of Hamilton and Perry. Give all your regions in one run: small ones learn from the others.</source>
      <translation>按年龄和性别预测各区域的人口，并给出 80% 和 95% 区间。

算法逐个队列向前推算，只需要分年龄的人口数：逐年数据或两次普查均可。年龄可以是单岁或年龄组，性别可选。各年龄之和等于总数，各区域之和等于其上级区域。

模型用表格自身的历史数据检验，并与教科书中的 Hamilton-Perry 法对照。请在一次运行中提供所有区域：小区域会借鉴其他区域。</translation>
    </message>
    <message>
      <source>Forecasts each region's population from its past, with 80% and 95% bounds.

The model is tested on the table itself: it is fitted up to earlier years and scored on what followed. Those errors set the bounds. Gaps are filled, and a region too short for the model gets a simpler one.

Give all your regions in one run: the models learn from them together.</source>
      <translation>根据历史数据预测各区域的人口，并给出 80% 和 95% 区间。

模型用表格本身检验：用截至较早年份的数据拟合，再用其后的数据评分。区间由这些误差确定。缺失值会被填补，序列过短的区域改用更简单的模型。

请在一次运行中提供所有区域：模型会从中共同学习。</translation>
    </message>
    <message>
      <source>Forecasts each zone's population, and spreads it over today's map of the zone.</source>
      <translation>预测各普查区的人口，并按该区的现状人口地图进行分配。</translation>
    </message>
    <message>
      <source>Forecasts of the test years in {region}</source>
      <translation>{region} 检验年份的预测</translation>
    </message>
    <message>
      <source>Forecasts to {last} by models fitted to the years up to {end}, given the predictors as they were observed, with 80% and 95% intervals.</source>
      <translation>用截至 {end} 年的数据拟合模型并预测至 {last} 年，预测变量取观测值，附 80% 和 95% 区间。</translation>
    </message>
    <message>
      <source>Found no ages, such as 0-4 or 85+, in the fields or headings of {table} ({fields}); set AGE_FIELD, or use forecast for totals.</source>
      <translation>在 {table} 的字段和表头（{fields}）中均未找到 0-4 或 85+ 之类的年龄；请设置 AGE_FIELD，或用 forecast 预测总人口。</translation>
    </message>
    <message>
      <source>Found no field of both sexes (SEX_FIELD), so men and women are taken together.</source>
      <translation>未找到同时含两种性别的字段（SEX_FIELD），因此男女合并计算。</translation>
    </message>
    <message>
      <source>Found no years in {table}, neither in a field nor in the headings ({fields}); write them with four digits, or set YEAR_FIELD, or HEADER_ROW in readseries.</source>
      <translation>在 {table} 的字段和表头（{fields}）中均未找到年份；请用四位数字书写年份，或设置 YEAR_FIELD，或在 readseries 中设置 HEADER_ROW。</translation>
    </message>
    <message>
      <source>Four times in five, the true number is within an 80% range.</source>
      <translation>真实人数平均每五次有四次落在 80% 区间内。</translation>
    </message>
    <message>
      <source>Framework</source>
      <translation>框架</translation>
    </message>
    <message>
      <source>From</source>
      <translation>下限</translation>
    </message>
    <message>
      <source>From the zones that have one, as after a survey of some. Their people get bounds. Off, they stay NULL.</source>
      <translation>根据有人口数的普查区估计，例如只调查了部分普查区时。估计的人数附有区间。关闭时，它们保持为 NULL。</translation>
    </message>
    <message>
      <source>Further off</source>
      <translation>偏差更大</translation>
    </message>
    <message>
      <source>Future population</source>
      <translation>未来人口</translation>
    </message>
    <message>
      <source>Future population raster</source>
      <translation>未来人口栅格</translation>
    </message>
    <message>
      <source>Generates a synthetic city to try the other algorithms on.

It has census zones, their past populations and ages, points of interest, clinics, roads, land use and buildings. The true population of each block is known, so summarise can score a map against it.</source>
      <translation>生成一座合成城市，用于试用其他算法。

其中包含普查区及其历史人口和年龄构成、兴趣点、诊所、道路、土地利用和建筑物。每个街区的真实人口已知，因此可用 summarise 为地图评分。</translation>
    </message>
    <message>
      <source>Geographical detector</source>
      <translation>地理探测器</translation>
    </message>
    <message>
      <source>Gets district_&lt;name&gt;.gpkg for each value of the district field. One model learns from all the zones.</source>
      <translation>为行政区字段的每个值写入一个 district_&lt;name&gt;.gpkg。由同一个模型从全部普查区学习。</translation>
    </message>
    <message>
      <source>Gives km per km², as line_&lt;class&gt;.</source>
      <translation>得出线密度（km/km²），字段为 line_&lt;class&gt;。</translation>
    </message>
    <message>
      <source>Gives the share of the cell covered, as land_&lt;class&gt;.</source>
      <translation>得出单元被覆盖的比例，字段为 land_&lt;class&gt;。</translation>
    </message>
    <message>
      <source>Greatest p</source>
      <translation>p 值上限</translation>
    </message>
    <message>
      <source>Grid</source>
      <translation>格网</translation>
    </message>
    <message>
      <source>Grid with factors</source>
      <translation>带因子的格网</translation>
    </message>
    <message>
      <source>Grid, factors, selection, decomposition</source>
      <translation>格网、因子、筛选、分解</translation>
    </message>
    <message>
      <source>Group</source>
      <translation>分组</translation>
    </message>
    <message>
      <source>Groups the zones in the report's map and table. Unset: one is found if the zones are many.</source>
      <translation>用于在报告的地图和表格中对普查区分组。未设置时：普查区较多则自动查找。</translation>
    </message>
    <message>
      <source>Groups to spread too</source>
      <translation>一并分配的分组</translation>
    </message>
    <message>
      <source>Growth turns most every {count} years, as in {year}, so the intervals allow for a census cycle.</source>
      <translation>增长每 {count} 年转折最大（如 {year} 年），因此区间已考虑普查周期。</translation>
    </message>
    <message>
      <source>HAZARD and EXPOSURE go together; set both or neither.</source>
      <translation>HAZARD 与 EXPOSURE 须配合使用；请同时设置或都不设置。</translation>
    </message>
    <message>
      <source>HTML files (*.html)</source>
      <translation>HTML 文件 (*.html)</translation>
    </message>
    <message>
      <source>Hazard raster</source>
      <translation>灾害栅格</translation>
    </message>
    <message>
      <source>Headings of further counts to spread, such as: Under 15; 65 and over.</source>
      <translation>其他要分配的计数的列标题，例如：15岁以下; 65岁及以上。</translation>
    </message>
    <message>
      <source>Histogram of the residuals</source>
      <translation>残差直方图</translation>
    </message>
    <message>
      <source>Histogram, and a normal distribution</source>
      <translation>直方图与正态分布</translation>
    </message>
    <message>
      <source>How likely a factor's q may be by chance.</source>
      <translation>允许因子的 q 值出于偶然的最大概率。</translation>
    </message>
    <message>
      <source>How many years linear, lstm and xgboost look back, separated by commas. Unset: 3, 4 and 5.</source>
      <translation>linear、lstm 和 xgboost 回看的年数，以英文逗号分隔。未设置时：3、4 和 5。</translation>
    </message>
    <message>
      <source>How many years linear, lstm and xgboost look back. Unset: the best of 3, 4 and 5 by backtest.</source>
      <translation>linear、lstm 和 xgboost 回看的年数。未设置时：3、4、5 中回测最优者。</translation>
    </message>
    <message>
      <source>How numbers are divided. optimal searches the three methods with 2 to 8 classes, and its p allows for the search. as_given makes each value a stratum: use it for class codes. All but optimal give the p of the R package geodetector.</source>
      <translation>数值的分层方式。optimal 在三种方法和 2 至 8 级中搜索，其 p 值已计入搜索的影响。as_given 将每个值作为一层，适用于类别代码。除 optimal 外，p 值均与 R 包 geodetector 一致。</translation>
    </message>
    <message>
      <source>How sure its counts are</source>
      <translation>统计人数的可靠程度</translation>
    </message>
    <message>
      <source>How the forecast was made</source>
      <translation>预测方法</translation>
    </message>
    <message>
      <source>How the map was made</source>
      <translation>制图方法</translation>
    </message>
    <message>
      <source>How the people were counted</source>
      <translation>人口统计方法</translation>
    </message>
    <message>
      <source>How well it forecast the past</source>
      <translation>对历史数据的预测效果</translation>
    </message>
    <message>
      <source>INTERACTION names {fields}; choose exactly two fields, or none.</source>
      <translation>INTERACTION 指定了 {fields}；请恰好选择两个字段，或不选。</translation>
    </message>
    <message>
      <source>Id</source>
      <translation>ID</translation>
    </message>
    <message>
      <source>If the zones do not hold their counts: a census table as it was published, with a code or a name for each zone. The fields that match are found, and the log names any row or zone that is left over.</source>
      <translation>普查区图层不含人口数时使用：发布时的原始普查表，每个普查区有代码或名称。相互匹配的字段会自动查找，未匹配的行和普查区会在日志中列出。</translation>
    </message>
    <message>
      <source>Importance</source>
      <translation>重要性</translation>
    </message>
    <message>
      <source>In backtests {ahead} years ahead, a region's errors by age and sex added up to {error:.1f}% of its people.</source>
      <translation>在提前 {ahead} 年的回测中，区域分年龄、性别的误差之和为其人口的 {error:.1f}%。</translation>
    </message>
    <message>
      <source>In backtests, {model} missed the population {ahead} years ahead by {error:,.1f} people on average.</source>
      <translation>在回测中，{model} 提前 {ahead} 年的人口预测平均偏差 {error:,.1f} 人。</translation>
    </message>
    <message>
      <source>In backtests, {model} missed the population {ahead} years ahead by {error:.2f}% on average.</source>
      <translation>在回测中，{model} 提前 {ahead} 年的人口预测平均偏差 {error:.2f}%。</translation>
    </message>
    <message>
      <source>In proportion to settlement, floor area or your weights</source>
      <translation>按聚居区、建筑面积或自定权重的比例分配</translation>
    </message>
    <message>
      <source>In rough proportion to people: built-up surface, building counts or an earlier population grid. Nodata within its extent means nobody. Gives settlement, its sum per km².</source>
      <translation>与人口大致成正比的数据：建成区面积、建筑物数量或较早的人口格网。其范围内的无数据值表示无人。得出每 km² 的总和，字段为 settlement。</translation>
    </message>
    <message>
      <source>In sample, one year ahead</source>
      <translation>样本内，提前一年</translation>
    </message>
    <message>
      <source>In the merged-zone test, neighbouring zones are merged in pairs. The model learns from the pairs alone, and splits their people back into the real zones, whose counts it has not seen.</source>
      <translation>普查区合并检验将相邻普查区两两合并。模型只从合并后的数据学习，再把人口拆回真实的普查区，而这些普查区的人数它并未见过。</translation>
    </message>
    <message>
      <source>In the order of the ranking, with the same colours.</source>
      <translation>按排名顺序排列，配色相同。</translation>
    </message>
    <message>
      <source>In the scenario “{name}”, {region} has {people:,.0f} people in {year} ({more:+,.0f}).</source>
      <translation>在“{name}”情景下，{region} 在 {year} 年有 {people:,.0f} 人（{more:+,.0f}）。</translation>
    </message>
    <message>
      <source>In the test</source>
      <translation>检验中的估计值</translation>
    </message>
    <message>
      <source>Independent: the sum of the two</source>
      <translation>独立：等于两者之和</translation>
    </message>
    <message>
      <source>Install</source>
      <translation>安装</translation>
    </message>
    <message>
      <source>Install Libraries…</source>
      <translation>安装依赖库…</translation>
    </message>
    <message>
      <source>Install PopDecomp's libraries</source>
      <translation>安装 PopDecomp 的依赖库</translation>
    </message>
    <message>
      <source>Installed</source>
      <translation>已安装</translation>
    </message>
    <message>
      <source>Installed and ready to use, with no restart.</source>
      <translation>已安装，可直接使用，无需重启。</translation>
    </message>
    <message>
      <source>Installing. You can close this window and go on working.</source>
      <translation>正在安装。您可以关闭此窗口继续工作。</translation>
    </message>
    <message>
      <source>Interaction (two fields)</source>
      <translation>交互项（两个字段）</translation>
    </message>
    <message>
      <source>Interaction detector</source>
      <translation>交互作用探测器</translation>
    </message>
    <message>
      <source>Interactions</source>
      <translation>交互作用</translation>
    </message>
    <message>
      <source>It follows the census year's map, where about {count:.0f} in 100 are in the wrong cell.</source>
      <translation>它沿用普查年份的地图，该地图每 100 人中约有 {count:.0f} 人被分到错误的单元。</translation>
    </message>
    <message>
      <source>It was merged into another region, or has a new code.</source>
      <translation>它已并入其他区域，或改用了新代码。</translation>
    </message>
    <message>
      <source>K nearest neighbours</source>
      <translation>K 近邻</translation>
    </message>
    <message>
      <source>KNN looked for neighbours among a random {most} of the {count} zones.</source>
      <translation>KNN 在 {count} 个分区中随机抽取的 {most} 个里寻找近邻。</translation>
    </message>
    <message>
      <source>Keep</source>
      <translation>保留</translation>
    </message>
    <message>
      <source>Keep only the factors that pass the factor detector, as selectfactors does.</source>
      <translation>只保留通过因子探测器的因子，与 selectfactors 相同。</translation>
    </message>
    <message>
      <source>Keep zone totals</source>
      <translation>保持普查区总数</translation>
    </message>
    <message>
      <source>Keeps the factors that explain the zones' density, as the Guangzhou study does.

The factor detector runs on random points, one to a cell, with the density of each point's zone as the target. If no factor passes, the log shows the nearest. The model auto weighs factors itself, and does not need this step.</source>
      <translation>按广州研究的方法，保留能解释普查区密度的因子。

因子探测器在随机点上运行，每个单元至多一点，以各点所在普查区的密度为目标变量。若没有因子通过，日志会列出最接近的因子。auto 模型会自行权衡因子，不需要此步骤。</translation>
    </message>
    <message>
      <source>Kept the rows whose {field} is {value}, out of: {values} (FILTER).</source>
      <translation>已保留 {field} 为 {value} 的行，可选值有：{values}（FILTER）。</translation>
    </message>
    <message>
      <source>Kept {count} of {total} factors, with q over {min_q} and p under {max_p}: {factors}.</source>
      <translation>在 {total} 个因子中保留了 q 大于 {min_q} 且 p 小于 {max_p} 的 {count} 个：{factors}。</translation>
    </message>
    <message>
      <source>Lag</source>
      <translation>滞后阶</translation>
    </message>
    <message>
      <source>Land</source>
      <translation>陆地</translation>
    </message>
    <message>
      <source>Land cover</source>
      <translation>土地覆盖</translation>
    </message>
    <message>
      <source>Land cover and the like. Gives each value's share of the cell's valid area, as class_&lt;value&gt;. The codes of WorldCover, CORINE, NLCD and IGBP are understood.</source>
      <translation>土地覆盖等。得出每个值占单元有效面积的比例，字段为 class_&lt;value&gt;。可识别 WorldCover、CORINE、NLCD 和 IGBP 的代码。</translation>
    </message>
    <message>
      <source>Land use</source>
      <translation>土地利用</translation>
    </message>
    <message>
      <source>Land use, or a class for each building, would help most: it tells homes from factories.</source>
      <translation>补充土地利用或每栋建筑物的类别最有帮助：可借此区分住宅和工厂。</translation>
    </message>
    <message>
      <source>Lasso</source>
      <translation>Lasso 回归</translation>
    </message>
    <message>
      <source>Last year</source>
      <translation>终止年份</translation>
    </message>
    <message>
      <source>Layer {grid} covers as little as {share:.0%} of zone {zones}, whose people would be heaped on that part; use a grid that covers the zones, empty cells included, or select only the zones that it covers.</source>
      <translation>图层 {grid} 对普查区 {zones} 的覆盖率最低仅 {share:.0%}，其人口会堆积在被覆盖的部分；请使用覆盖全部普查区的格网（含空单元），或只选择它所覆盖的普查区。</translation>
    </message>
    <message>
      <source>Layer {layer} has a local CRS that is not in metres; reproject it.</source>
      <translation>图层 {layer} 使用的局部 CRS 不以米为单位；请重投影。</translation>
    </message>
    <message>
      <source>Layer {layer} has coordinates that do not fit its CRS, {crs}, which is in degrees; assign the right CRS in its properties.</source>
      <translation>图层 {layer} 的坐标与其以度为单位的 CRS（{crs}）不符；请在图层属性中指定正确的 CRS。</translation>
    </message>
    <message>
      <source>Layer {layer} has coordinates that do not fit its CRS, {crs}; assign the right one.</source>
      <translation>图层 {layer} 的坐标与其 CRS（{crs}）不符；请指定正确的 CRS。</translation>
    </message>
    <message>
      <source>Layer {layer} has coordinates that look like degrees, but its CRS is {crs}; assign the right CRS in its properties, such as EPSG:4326.</source>
      <translation>图层 {layer} 的坐标像是经纬度，但其 CRS 为 {crs}；请在图层属性中指定正确的 CRS，如 EPSG:4326。</translation>
    </message>
    <message>
      <source>Layer {layer} has no CRS; assign one in its properties.</source>
      <translation>图层 {layer} 没有 CRS；请在图层属性中指定。</translation>
    </message>
    <message>
      <source>Layer {layer} has no factor besides the target {field}; choose the fields to test in FACTORS.</source>
      <translation>图层 {layer} 除目标变量 {field} 外没有因子；请在 FACTORS 中选择要检验的字段。</translation>
    </message>
    <message>
      <source>Layer {layer} has no factors; add some with extractfactors.</source>
      <translation>图层 {layer} 没有因子；请用 extractfactors 添加。</translation>
    </message>
    <message>
      <source>Layer {layer} has no geometry that QGIS can draw; choose another, or join it to one that has.</source>
      <translation>图层 {layer} 没有 QGIS 可绘制的几何图形；请另选图层，或将其连接到有几何图形的图层。</translation>
    </message>
    <message>
      <source>Layer {layer} has no polygons for the map; set BOUNDARIES, or skip MAP.</source>
      <translation>图层 {layer} 没有可供制图的多边形；请设置 BOUNDARIES，或跳过 MAP。</translation>
    </message>
    <message>
      <source>Layer {layer} has no polygons; choose another.</source>
      <translation>图层 {layer} 没有多边形；请另选图层。</translation>
    </message>
    <message>
      <source>Layer {layer} has no polygons; set DISTANCE to count the people around its features.</source>
      <translation>图层 {layer} 没有多边形；请设置 DISTANCE 以统计其要素周围的人口。</translation>
    </message>
    <message>
      <source>Layer {layer} has no selected features; select some.</source>
      <translation>图层 {layer} 没有选中的要素；请先选择。</translation>
    </message>
    <message>
      <source>Layer {layer} holds lines, but people live at points or in polygons; choose another.</source>
      <translation>图层 {layer} 包含的是线，而人口须位于点或多边形中；请另选图层。</translation>
    </message>
    <message>
      <source>Layer {layer} lies wholly outside the area to map; check its CRS, or leave it out.</source>
      <translation>图层 {layer} 完全位于制图范围之外；请检查其 CRS，或不使用该图层。</translation>
    </message>
    <message>
      <source>Layer {layer} reaches past the poles, as a buffer in degrees does; give the features themselves, and their DISTANCE in metres.</source>
      <translation>图层 {layer} 超出了两极，以度为单位的缓冲区就会如此；请直接给出要素本身，并以米为单位设置 DISTANCE。</translation>
    </message>
    <message>
      <source>Layout</source>
      <translation>表格布局</translation>
    </message>
    <message>
      <source>Learn from another place or year: a grid of the same cell size, with the same factors.</source>
      <translation>从其他地点或年份学习：单元大小和因子都相同的格网。</translation>
    </message>
    <message>
      <source>Least angle regression</source>
      <translation>最小角回归</translation>
    </message>
    <message>
      <source>Least q</source>
      <translation>q 值下限</translation>
    </message>
    <message>
      <source>Left out for want of their libraries: {models}.</source>
      <translation>因缺少依赖库而略去：{models}。</translation>
    </message>
    <message>
      <source>Left out regions that have no population in any year: {regions}.</source>
      <translation>已略去所有年份都没有人口数据的区域：{regions}。</translation>
    </message>
    <message>
      <source>Left out rows without figures: {rows}.</source>
      <translation>已略去没有数值的行：{rows}。</translation>
    </message>
    <message>
      <source>Left out the last row, {label}, as the total of the others.</source>
      <translation>已排除最后一行（{label}），它是其余各行的合计。</translation>
    </message>
    <message>
      <source>Left out the rows of totals: {rows}.</source>
      <translation>已略去合计行：{rows}。</translation>
    </message>
    <message>
      <source>Left out the rows whose {field} is: {values}.</source>
      <translation>已略去 {field} 为以下值的行：{values}。</translation>
    </message>
    <message>
      <source>Left out these rows of {table}, as notes or totals: {rows}.</source>
      <translation>已将 {table} 的以下各行视为注释或合计并略去：{rows}。</translation>
    </message>
    <message>
      <source>Left out {count:,.0f} people, over all years, in rows that give no age: {ages}.</source>
      <translation>已略去未给出年龄的行，各年合计 {count:,.0f} 人：{ages}。</translation>
    </message>
    <message>
      <source>Left out {count} rows of totals that have no year.</source>
      <translation>已略去 {count} 个没有年份的合计行。</translation>
    </message>
    <message>
      <source>Left out {count} rows that have no {field}.</source>
      <translation>已略去 {count} 个没有 {field} 的行。</translation>
    </message>
    <message>
      <source>Left out {years}, whose age groups are incomplete or much broader than the other years'.</source>
      <translation>已略去 {years} 年，其年龄组不完整，或比其他年份的宽得多。</translation>
    </message>
    <message>
      <source>Left out, as the map does not know their people: {areas}.</source>
      <translation>以下范围在地图中的人口未知，已略去：{areas}。</translation>
    </message>
    <message>
      <source>Left out, as they do not differ between the zones: {factors}.</source>
      <translation>因在各普查区之间没有差异而略去：{factors}。</translation>
    </message>
    <message>
      <source>Left out, as they have no count: {zones}. They are grey on the map, and in no total.</source>
      <translation>以下普查区没有人口数，已略去：{zones}。它们在地图上显示为灰色，不计入任何合计。</translation>
    </message>
    <message>
      <source>Left out, as {layer} lacks them: {factors}.</source>
      <translation>因 {layer} 中没有而略去：{factors}。</translation>
    </message>
    <message>
      <source>Letters of {name} in {table} are lost; set the layer's encoding, or open its file with readseries.</source>
      <translation>{table} 中 {name} 的部分字符已丢失；请设置图层的编码，或用 readseries 打开其文件。</translation>
    </message>
    <message>
      <source>Library</source>
      <translation>依赖库</translation>
    </message>
    <message>
      <source>Linear models' coefficients on factors scaled from 0 to 1, and other models' importance.</source>
      <translation>线性模型的系数（因子已归一化到 0 至 1），以及其他模型的重要性。</translation>
    </message>
    <message>
      <source>Little or nothing: each zone's people are spread almost evenly over it.</source>
      <translation>几乎没有：各普查区的人口在区内近乎均匀分配。</translation>
    </message>
    <message>
      <source>Ljung-Box Q, {lags} lags, {freedom} degrees of freedom</source>
      <translation>Ljung-Box Q，滞后 {lags} 阶，自由度 {freedom}</translation>
    </message>
    <message>
      <source>Load Demo City</source>
      <translation>加载演示城市</translation>
    </message>
    <message>
      <source>Lower 80%</source>
      <translation>80% 下限</translation>
    </message>
    <message>
      <source>Lower 80% bound of the people counted once</source>
      <translation>人数（每人只计一次）的 80% 下限</translation>
    </message>
    <message>
      <source>Lower 80% bound of the sum</source>
      <translation>总和的 80% 下限</translation>
    </message>
    <message>
      <source>Lower 95%</source>
      <translation>95% 下限</translation>
    </message>
    <message>
      <source>Lower is better.</source>
      <translation>越低越好。</translation>
    </message>
    <message>
      <source>Make a demo city</source>
      <translation>生成演示城市</translation>
    </message>
    <message>
      <source>Make the map with zone_id, the field that matches the forecast's regions.</source>
      <translation>制图时请提供 zone_id，即与预测结果中的区域对应的字段。</translation>
    </message>
    <message>
      <source>Makes the whole square cells that overlap a zone, in true metres.

Cell edges lie on multiples of the cell size, and row, col and cell_id count from the CRS's origin. So grids with one CRS and cell size, or one template, line up and share their ids. Set those for a batch.</source>
      <translation>生成与普查区相交的完整正方形单元，尺寸以实地米数计。

单元边界位于单元大小的整数倍处，row、col 和 cell_id 从 CRS 的原点起算。因此，CRS 和单元大小相同或模板相同的格网会彼此对齐，ID 也一致。批处理时请设置这些参数。</translation>
    </message>
    <message>
      <source>Male and female. Unset: found in a field, the headings or the sheets' names; a table need not have it.</source>
      <translation>男性和女性。未设置时：在字段、表头或工作表名称中查找；表格也可以不分性别。</translation>
    </message>
    <message>
      <source>Map</source>
      <translation>地图</translation>
    </message>
    <message>
      <source>Map Population…</source>
      <translation>人口空间化…</translation>
    </message>
    <message>
      <source>Map future population</source>
      <translation>未来人口空间化</translation>
    </message>
    <message>
      <source>Map population</source>
      <translation>人口空间化</translation>
    </message>
    <message>
      <source>Map the population with it, with bounds and a report.</source>
      <translation>用它绘制人口地图，并给出区间和报告。</translation>
    </message>
    <message>
      <source>Map where people live, and count them in any shape.</source>
      <translation>绘制人口分布图，并统计任意图形内的人口。</translation>
    </message>
    <message>
      <source>Mapped {people:,.0f} people in {year}.</source>
      <translation>已将 {year} 年的 {people:,.0f} 人空间化。</translation>
    </message>
    <message>
      <source>Mapped {people:,.0f} people.</source>
      <translation>已将 {people:,.0f} 人空间化。</translation>
    </message>
    <message>
      <source>Maps population in the Guangzhou study's four steps: it builds a grid, measures the factors, keeps those that pass the factor detector, and spreads the zones' people by them.</source>
      <translation>按广州研究的四个步骤进行人口空间化：构建格网，计算因子，保留通过因子探测器的因子，再据此分配各普查区的人口。</translation>
    </message>
    <message>
      <source>Maps the old zones' people and groups, and counts them in the new areas, with bounds. Nobody is lost where the areas cover the zones. Buildings help most.</source>
      <translation>将旧普查区的人口及各分组空间化，再按新范围统计，并给出区间。只要新范围覆盖普查区，就不会漏计人口。建筑物最有帮助。</translation>
    </message>
    <message>
      <source>Matched {count:,} zones by {zone_field} (ZONE_ID_FIELD) to {field} of {table} (TABLE_ID_FIELD).</source>
      <translation>已按 {zone_field}（ZONE_ID_FIELD）将 {count:,} 个普查区与 {table} 的 {field}（TABLE_ID_FIELD）匹配。</translation>
    </message>
    <message>
      <source>Matches the forecast's regions.</source>
      <translation>与预测结果中的区域对应。</translation>
    </message>
    <message>
      <source>Mean absolute error of {variable} in per cent, over all regions:</source>
      <translation>{variable} 在所有区域的平均绝对百分比误差：</translation>
    </message>
    <message>
      <source>Mean absolute error of {variable}, over all regions:</source>
      <translation>{variable} 在所有区域的平均绝对误差：</translation>
    </message>
    <message>
      <source>Mean error, %</source>
      <translation>平均误差，%</translation>
    </message>
    <message>
      <source>Mean error, people</source>
      <translation>平均误差，人</translation>
    </message>
    <message>
      <source>Measures how much of a target's variance each factor explains, alone and in pairs.

Each factor is divided into strata. Its q runs from 0, when the strata's means are alike, to 1, when the target is constant within each. A small p says that chance is unlikely to give such a q.

The tests take the rows as independent. Neighbouring cells are not, so on a fine grid trust q more than p.</source>
      <translation>度量各因子单独及两两组合时能解释目标变量多少方差。

每个因子被划分为若干层。q 值介于 0 和 1 之间：各层均值相同时为 0，目标变量在各层内恒定时为 1。p 值小，说明这样的 q 值不太可能出于偶然。

检验假定各行相互独立。相邻单元并不独立，因此在精细格网上，q 值比 p 值更可信。</translation>
    </message>
    <message>
      <source>Men</source>
      <translation>男性</translation>
    </message>
    <message>
      <source>Missing</source>
      <translation>未安装</translation>
    </message>
    <message>
      <source>Model</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>Model comparison</source>
      <translation>模型比较</translation>
    </message>
    <message>
      <source>Model proportional needs SETTLEMENT, BUILDINGS or CLASS_WEIGHTS, so people are spread by area.</source>
      <translation>模型 proportional 需要 SETTLEMENT、BUILDINGS 或 CLASS_WEIGHTS，因此改为按面积分配人口。</translation>
    </message>
    <message>
      <source>Model ranking</source>
      <translation>模型排名</translation>
    </message>
    <message>
      <source>Model {model} failed: {error}</source>
      <translation>模型 {model} 失败：{error}</translation>
    </message>
    <message>
      <source>Models</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>Models compared: {layer}</source>
      <translation>模型比较：{layer}</translation>
    </message>
    <message>
      <source>More people where there are: {things}.</source>
      <translation>有以下要素的地方人口较多：{things}。</translation>
    </message>
    <message>
      <source>More vector layers</source>
      <translation>更多矢量图层</translation>
    </message>
    <message>
      <source>Most algorithms</source>
      <translation>大多数算法</translation>
    </message>
    <message>
      <source>Most strata hold a single row, so q is high by construction: {factors}.</source>
      <translation>多数分层只有一行，q 值必然偏高：{factors}。</translation>
    </message>
    <message>
      <source>Move counts to new boundaries</source>
      <translation>将人口数换算到新边界</translation>
    </message>
    <message>
      <source>Name field</source>
      <translation>名称字段</translation>
    </message>
    <message>
      <source>Names the areas in the report. Unset: it is found.</source>
      <translation>用于在报告中标识各范围。未设置时：自动查找。</translation>
    </message>
    <message>
      <source>Names the zones in the report. Unset: it is found.</source>
      <translation>用于在报告中标识各普查区。未设置时：自动查找。</translation>
    </message>
    <message>
      <source>Names zones in messages and tables, and catches one that is on two rows. Unset: each row is a zone.</source>
      <translation>用于在消息和表格中标识普查区，并发现同一普查区占两行的情况。未设置时：每行为一个普查区。</translation>
    </message>
    <message>
      <source>Needed for</source>
      <translation>用途</translation>
    </message>
    <message>
      <source>New map</source>
      <translation>新建地图</translation>
    </message>
    <message>
      <source>New run</source>
      <translation>新建运行</translation>
    </message>
    <message>
      <source>Night lights</source>
      <translation>夜间灯光</translation>
    </message>
    <message>
      <source>No Dask scheduler answers at {address}; start one there, or leave SCHEDULER empty.</source>
      <translation>{address} 上没有 Dask 调度器响应；请在该地址启动调度器，或将 SCHEDULER 留空。</translation>
    </message>
    <message>
      <source>No area of {areas} lies over a value of {source}; check that each has its right CRS.</source>
      <translation>{areas} 中没有范围覆盖 {source} 的有效值；请检查两者的 CRS 是否正确。</translation>
    </message>
    <message>
      <source>No bounds: this map was edited or converted, so its cells are split by area.</source>
      <translation>没有区间：此地图经过编辑或转换，因此其单元按面积拆分。</translation>
    </message>
    <message>
      <source>No candidate has the expected signs, so the forecast is plain ARIMA.</source>
      <translation>没有候选模型符合预期符号，因此用普通 ARIMA 预测。</translation>
    </message>
    <message>
      <source>No cell lies in a zone of {layer} whose population is known.</source>
      <translation>没有单元位于 {layer} 中人口已知的普查区内。</translation>
    </message>
    <message>
      <source>No class</source>
      <translation>无类别</translation>
    </message>
    <message>
      <source>No class in CLASS_WEIGHTS is one of the sources', which are: {classes}; check the class fields.</source>
      <translation>CLASS_WEIGHTS 中的类别均不在数据源中，数据源的类别为：{classes}；请检查类别字段。</translation>
    </message>
    <message>
      <source>No classes</source>
      <translation>无类别</translation>
    </message>
    <message>
      <source>No factor has p under {level}. The nearest: {nearest}.</source>
      <translation>没有因子的 p 值小于 {level}。最接近的是：{nearest}。</translation>
    </message>
    <message>
      <source>No factor has q over {min_q} and p under {max_p}. The nearest: {nearest}.</source>
      <translation>没有因子满足 q 大于 {min_q} 且 p 小于 {max_p}。最接近的是：{nearest}。</translation>
    </message>
    <message>
      <source>No factor varies where people live, so they are spread by area.</source>
      <translation>有人居住的范围内各因子均无变化，因此按面积分配人口。</translation>
    </message>
    <message>
      <source>No feature of {areas} lies over a value of {source}; check that each has its right CRS.</source>
      <translation>{areas} 中没有要素覆盖 {source} 的有效值；请检查两者的 CRS 是否正确。</translation>
    </message>
    <message>
      <source>No field names regions (REGION_FIELD), so the table is one region, "{name}".</source>
      <translation>没有标识区域的字段（REGION_FIELD），因此整张表视为一个区域“{name}”。</translation>
    </message>
    <message>
      <source>No id in layer {layer} ({fields}) matches a region, such as {regions}; choose the field of ids.</source>
      <translation>图层 {layer}（{fields}）中没有与区域（如 {regions}）匹配的 ID；请选择 ID 字段。</translation>
    </message>
    <message>
      <source>No model has the expected signs in framework {names}.</source>
      <translation>框架 {names} 中没有符合预期符号的模型。</translation>
    </message>
    <message>
      <source>No other model</source>
      <translation>不叠加其他模型</translation>
    </message>
    <message>
      <source>No predictor could be used, so the forecast is plain ARIMA.</source>
      <translation>没有可用的预测变量，因此用普通 ARIMA 预测。</translation>
    </message>
    <message>
      <source>No region has a population for two years or more; add earlier years to the table.</source>
      <translation>没有区域具备至少两年的人口数据；请在表中补充更早的年份。</translation>
    </message>
    <message>
      <source>No release fits this QGIS and its own libraries; untick the one that the log names, or update QGIS.</source>
      <translation>没有与此 QGIS 及其自带库兼容的版本；请取消勾选日志中提到的库，或更新 QGIS。</translation>
    </message>
    <message>
      <source>No row of {table} has {value} in its field {field}; set FILTER to one of: {values}.</source>
      <translation>{table} 中没有字段 {field} 为 {value} 的行；请将 FILTER 设为以下之一：{values}。</translation>
    </message>
    <message>
      <source>No source has these classes of CLASS_WEIGHTS: {classes}.</source>
      <translation>CLASS_WEIGHTS 的以下类别不在任何数据源中：{classes}。</translation>
    </message>
    <message>
      <source>No source is set; choose an OpenStreetMap file, a vector layer or a raster.</source>
      <translation>未设置数据源；请选择 OpenStreetMap 文件、矢量图层或栅格。</translation>
    </message>
    <message>
      <source>No stronger than the stronger alone</source>
      <translation>不强于较强的单个因子</translation>
    </message>
    <message>
      <source>No zone of {layer} has a population; choose another field.</source>
      <translation>{layer} 中没有普查区含人口数据；请另选字段。</translation>
    </message>
    <message>
      <source>No zone of {zones} lies under {grid}; check that each has its right CRS.</source>
      <translation>{zones} 中没有普查区位于 {grid} 之下；请检查两者的 CRS 是否正确。</translation>
    </message>
    <message>
      <source>No zone's id ({zones}) is a region of the forecast ({regions}); choose the field that matches.</source>
      <translation>普查区的 ID（{zones}）均不是预测结果中的区域（{regions}）；请选择与之匹配的字段。</translation>
    </message>
    <message>
      <source>No. {row}</source>
      <translation>第 {row} 号</translation>
    </message>
    <message>
      <source>Nobody lives here</source>
      <translation>无人居住</translation>
    </message>
    <message>
      <source>None</source>
      <translation>无</translation>
    </message>
    <message>
      <source>Normal</source>
      <translation>正态分布</translation>
    </message>
    <message>
      <source>Not set</source>
      <translation>未设置</translation>
    </message>
    <message>
      <source>Not used as factors, unless you choose them: {fields}.</source>
      <translation>除非您选中，以下字段不用作因子：{fields}。</translation>
    </message>
    <message>
      <source>Nothing in {layer} reaches the zones, so nothing is excluded.</source>
      <translation>{layer} 中没有要素与普查区相交，因此未排除任何范围。</translation>
    </message>
    <message>
      <source>Nothing is missing.</source>
      <translation>依赖库已齐全。</translation>
    </message>
    <message>
      <source>Number of classes</source>
      <translation>分级数</translation>
    </message>
    <message>
      <source>ORDER "{order}" cannot be fitted; write p,1,q with p and q from 0 to 2, such as 2,1,0.</source>
      <translation>无法拟合 ORDER“{order}”；请写成 p,1,q，其中 p 和 q 取 0 至 2，如 2,1,0。</translation>
    </message>
    <message>
      <source>Observed</source>
      <translation>观测值</translation>
    </message>
    <message>
      <source>Observed years</source>
      <translation>观测年份</translation>
    </message>
    <message>
      <source>Of the others, the three that change most upward, and the three most downward.</source>
      <translation>其余区域中增幅最大的三个和降幅最大的三个。</translation>
    </message>
    <message>
      <source>Of the people of {count:,} zones, {ours:.1f}% landed in the wrong one, against {by_area:.1f}% by area.</source>
      <translation>在 {count:,} 个普查区的人口中，{ours:.1f}% 被分到错误的普查区，按面积分配则为 {by_area:.1f}%。</translation>
    </message>
    <message>
      <source>Of {count:,} regions, {up:,} grow and {down:,} shrink from {start} to {end}.</source>
      <translation>{start} 年至 {end} 年，{count:,} 个区域中有 {up:,} 个增长，{down:,} 个减少。</translation>
    </message>
    <message>
      <source>Off: fit one model, with just the terms given.</source>
      <translation>关闭时：只用给定的项拟合一个模型。</translation>
    </message>
    <message>
      <source>Official totals</source>
      <translation>官方总数</translation>
    </message>
    <message>
      <source>On a worker: {error} Every worker must reach each layer's file at the same path as QGIS.</source>
      <translation>工作节点出错：{error} 每个工作节点都必须能通过与 QGIS 相同的路径访问各图层的文件。</translation>
    </message>
    <message>
      <source>On the test years the RMSE is {ours} with the predictors as observed and {blind} with them forecast, against {plain} for plain ARIMA.</source>
      <translation>在检验年份，预测变量取观测值时 RMSE 为 {ours}，取预测值时为 {blind}；普通 ARIMA 为 {plain}。</translation>
    </message>
    <message>
      <source>One model for each value of this field, such as urban and rural. Small classes share a model.</source>
      <translation>为此字段的每个值（如城镇和乡村）各建一个模型。较小的类别共用一个模型。</translation>
    </message>
    <message>
      <source>One of {parameter} could not be opened; check their paths.</source>
      <translation>{parameter} 中有一项无法打开；请检查路径。</translation>
    </message>
    <message>
      <source>One page to hand on: the last year's map, its total, and a table by district.</source>
      <translation>可直接转交的单页报告：最后一年的地图、总人数和分行政区的表格。</translation>
    </message>
    <message>
      <source>One page to hand on: the map, its total, how sure it is, a table by district, and the methods.</source>
      <translation>可直接转交的单页报告：地图、总人数、可靠程度、分行政区的表格和所用方法。</translation>
    </message>
    <message>
      <source>One page to hand on: the total with its range, a map, and the people by area and class.</source>
      <translation>可直接转交的单页报告：总人数及其区间、地图，以及按范围和等级划分的人数。</translation>
    </message>
    <message>
      <source>Only one layer can be used as “{use}”; give the rest another use, or merge them.</source>
      <translation>只能有一个图层用作“{use}”；请为其余图层另选用途，或将它们合并。</translation>
    </message>
    <message>
      <source>Open the Panel</source>
      <translation>打开面板</translation>
    </message>
    <message>
      <source>Open the Report</source>
      <translation>打开报告</translation>
    </message>
    <message>
      <source>OpenStreetMap (*.pbf *.osm);;All files (*.*)</source>
      <translation>OpenStreetMap (*.pbf *.osm);;所有文件 (*.*)</translation>
    </message>
    <message>
      <source>OpenStreetMap downloads</source>
      <translation>OpenStreetMap 下载文件</translation>
    </message>
    <message>
      <source>OpenStreetMap file</source>
      <translation>OpenStreetMap 文件</translation>
    </message>
    <message>
      <source>OpenStreetMap's tags</source>
      <translation>OpenStreetMap 的标签</translation>
    </message>
    <message>
      <source>OpenStreetMap: {file} gives {buildings:,} buildings, {land:,} areas of land use or water, {lines:,} roads and {points:,} points here, each understood by its tags.</source>
      <translation>OpenStreetMap：{file} 在此范围内有 {buildings:,} 栋建筑物、{land:,} 块用地或水体、{lines:,} 条道路和 {points:,} 个点，均按标签识别。</translation>
    </message>
    <message>
      <source>Opens Summarise population with this map, for a table and a report.</source>
      <translation>用此地图打开人口汇总工具，以生成表格和报告。</translation>
    </message>
    <message>
      <source>Order</source>
      <translation>阶数</translation>
    </message>
    <message>
      <source>Ordinary least squares</source>
      <translation>普通最小二乘</translation>
    </message>
    <message>
      <source>Other layer</source>
      <translation>其他图层</translation>
    </message>
    <message>
      <source>Other raster</source>
      <translation>其他栅格</translation>
    </message>
    <message>
      <source>Other rasters</source>
      <translation>其他栅格</translation>
    </message>
    <message>
      <source>Other variables</source>
      <translation>其他变量</translation>
    </message>
    <message>
      <source>Other yearly figures, such as births, deaths, net migration or income. They are forecast too, feed the window models, and are used by auto as far as the backtests say that they help. Unset: the population alone.</source>
      <translation>其他年度数据，如出生、死亡、净迁移或收入。它们也会被预测，并作为窗口模型的输入；auto 按回测显示的帮助程度加以利用。未设置时：只用人口。</translation>
    </message>
    <message>
      <source>Out of sample, and averaged over all regions; shorter is better. The whole pyramid's error adds up those of all five-year groups and sexes, as a share of the region's people.</source>
      <translation>样本外误差，取所有区域的平均值；越短越好。整个金字塔的误差是各性别、各五岁年龄组的误差之和占区域人口的比例。</translation>
    </message>
    <message>
      <source>Overlay</source>
      <translation>叠加</translation>
    </message>
    <message>
      <source>PNG image (*.png)</source>
      <translation>PNG 图像 (*.png)</translation>
    </message>
    <message>
      <source>PREDICTORS is unset, so these are searched: {fields}.</source>
      <translation>未设置 PREDICTORS，因此搜索以下字段：{fields}。</translation>
    </message>
    <message>
      <source>Parent field</source>
      <translation>上级区域字段</translation>
    </message>
    <message>
      <source>Parents get the mean, by population, of: {fields}.</source>
      <translation>上级区域的以下字段取人口加权平均值：{fields}。</translation>
    </message>
    <message>
      <source>Partial least squares</source>
      <translation>偏最小二乘</translation>
    </message>
    <message>
      <source>Partly off the map, where nobody is counted: {areas}.</source>
      <translation>以下范围部分位于地图之外，该部分未计入人口：{areas}。</translation>
    </message>
    <message>
      <source>People</source>
      <translation>人数</translation>
    </message>
    <message>
      <source>People by age in {region}.</source>
      <translation>{region} 的分年龄人口。</translation>
    </message>
    <message>
      <source>People by area</source>
      <translation>各范围的人口</translation>
    </message>
    <message>
      <source>People by area and class of {layer}</source>
      <translation>按范围和 {layer} 等级划分的人口</translation>
    </message>
    <message>
      <source>People by building</source>
      <translation>各建筑物的人口</translation>
    </message>
    <message>
      <source>People by class of {layer}</source>
      <translation>{layer} 各等级的人口</translation>
    </message>
    <message>
      <source>People by district</source>
      <translation>各行政区的人口</translation>
    </message>
    <message>
      <source>People by region, year and age, and by sex if you have it. A statistics office's file can be given as it is, with ages down the side or across the top.</source>
      <translation>按区域、年份和年龄划分的人口，也可再分性别。统计部门的文件可直接使用，年龄纵排或横排均可。</translation>
    </message>
    <message>
      <source>People by zone</source>
      <translation>各普查区的人口</translation>
    </message>
    <message>
      <source>People expected in the wrong area, %</source>
      <translation>预计落在错误区域的人口，%</translation>
    </message>
    <message>
      <source>People expected in the wrong cell, %</source>
      <translation>预计分到错误单元的人口，%</translation>
    </message>
    <message>
      <source>People follow {sources} exactly.</source>
      <translation>人口完全按 {sources} 的比例分配。</translation>
    </message>
    <message>
      <source>People in the areas, each counted once</source>
      <translation>各范围内的人口（每人只计一次）</translation>
    </message>
    <message>
      <source>People in the merged-zone test</source>
      <translation>普查区合并检验中的人数</translation>
    </message>
    <message>
      <source>People in {layer}</source>
      <translation>{layer} 内的人口</translation>
    </message>
    <message>
      <source>People in {year}</source>
      <translation>{year} 年人口</translation>
    </message>
    <message>
      <source>People misplaced in the merged-zone test, %</source>
      <translation>普查区合并检验的人口错配率，%</translation>
    </message>
    <message>
      <source>People misplaced, %</source>
      <translation>人口错配率，%</translation>
    </message>
    <message>
      <source>People of 65 and over near clinics</source>
      <translation>诊所附近 65 岁及以上的人口</translation>
    </message>
    <message>
      <source>People on the map</source>
      <translation>地图上的人口</translation>
    </message>
    <message>
      <source>People per km²</source>
      <translation>人/km²</translation>
    </message>
    <message>
      <source>People per km², in cells of {size}. North is up.</source>
      <translation>人/km²，单元大小为 {size}。上方为北。</translation>
    </message>
    <message>
      <source>People per pixel. Set this or the cells.</source>
      <translation>每个像元的人数。此项与格网单元二选一。</translation>
    </message>
    <message>
      <source>People per unit</source>
      <translation>每单位人数</translation>
    </message>
    <message>
      <source>People per {years}-year age group</source>
      <translation>每 {years} 岁年龄组的人数</translation>
    </message>
    <message>
      <source>People within {distance} of {layer}</source>
      <translation>距 {layer} {distance} 以内的人口</translation>
    </message>
    <message>
      <source>Places whose residents are known</source>
      <translation>居住人数已知的场所</translation>
    </message>
    <message>
      <source>Plain ARIMA</source>
      <translation>普通 ARIMA</translation>
    </message>
    <message>
      <source>Plausible</source>
      <translation>是否合理</translation>
    </message>
    <message>
      <source>Points of interest</source>
      <translation>兴趣点</translation>
    </message>
    <message>
      <source>Points or polygons of planned homes. Their people are part of their zone's forecast.</source>
      <translation>规划住宅的点或多边形。其人口包含在所在普查区的预测人口中。</translation>
    </message>
    <message>
      <source>Points or polygons such as a prison, a barracks or a care home. Their people are part of their zone's total, and nobody else is put in such a polygon.</source>
      <translation>监狱、营房、养老院等的点或多边形。其人口包含在所在普查区的总数中，这类多边形内不再分配其他人口。</translation>
    </message>
    <message>
      <source>Polygons, in any CRS.</source>
      <translation>多边形，CRS 不限。</translation>
    </message>
    <message>
      <source>Polygons, in any CRS. With a distance, points or lines too.</source>
      <translation>任意 CRS 的多边形。设置距离后也可以是点或线。</translation>
    </message>
    <message>
      <source>PopDecomp Panel</source>
      <translation>PopDecomp 面板</translation>
    </message>
    <message>
      <source>PopDecomp: Install Libraries</source>
      <translation>PopDecomp：安装依赖库</translation>
    </message>
    <message>
      <source>Population</source>
      <translation>人口</translation>
    </message>
    <message>
      <source>Population by age</source>
      <translation>分年龄人口</translation>
    </message>
    <message>
      <source>Population by age and sex to {year}</source>
      <translation>至 {year} 年的分年龄性别人口</translation>
    </message>
    <message>
      <source>Population by model</source>
      <translation>各模型的人口</translation>
    </message>
    <message>
      <source>Population cells</source>
      <translation>人口格网单元</translation>
    </message>
    <message>
      <source>Population field</source>
      <translation>人口字段</translation>
    </message>
    <message>
      <source>Population field of the training zones</source>
      <translation>训练普查区的人口字段</translation>
    </message>
    <message>
      <source>Population forecast to {year}</source>
      <translation>至 {year} 年的人口预测</translation>
    </message>
    <message>
      <source>Population raster</source>
      <translation>人口栅格</translation>
    </message>
    <message>
      <source>Population series</source>
      <translation>人口序列</translation>
    </message>
    <message>
      <source>Predicted</source>
      <translation>预测值</translation>
    </message>
    <message>
      <source>Predictions by zone</source>
      <translation>各普查区的预测值</translation>
    </message>
    <message>
      <source>Predictor</source>
      <translation>预测变量</translation>
    </message>
    <message>
      <source>Predictors</source>
      <translation>预测变量</translation>
    </message>
    <message>
      <source>Prefix</source>
      <translation>前缀</translation>
    </message>
    <message>
      <source>Principal component regression</source>
      <translation>主成分回归</translation>
    </message>
    <message>
      <source>Put before each new field's name, to tell a second source of one kind from the first.</source>
      <translation>加在每个新字段名之前，用于区分同类的不同数据源。</translation>
    </message>
    <message>
      <source>Pyramid</source>
      <translation>人口金字塔</translation>
    </message>
    <message>
      <source>Pyramids</source>
      <translation>人口金字塔</translation>
    </message>
    <message>
      <source>Pyramids, bands and backtests on one page that needs no network.</source>
      <translation>人口金字塔、年龄段和回测汇于一页，无需联网。</translation>
    </message>
    <message>
      <source>QGIS cannot open a file with | in its name; give {parameter} another.</source>
      <translation>QGIS 无法打开名称中含 | 的文件；请为 {parameter} 另取文件名。</translation>
    </message>
    <message>
      <source>QGIS's Python needs pip 22.2 or later; install it (python3-pip on Linux) and try again.</source>
      <translation>QGIS 的 Python 需要 pip 22.2 或更高版本；请安装（Linux 上为 python3-pip）后重试。</translation>
    </message>
    <message>
      <source>QGIS's Python was not found in {folder}; install the libraries with your system's package manager.</source>
      <translation>在 {folder} 中未找到 QGIS 的 Python；请用系统的包管理器安装依赖库。</translation>
    </message>
    <message>
      <source>Random forest</source>
      <translation>随机森林</translation>
    </message>
    <message>
      <source>Random points</source>
      <translation>随机点数</translation>
    </message>
    <message>
      <source>Random sample consensus</source>
      <translation>随机抽样一致性</translation>
    </message>
    <message>
      <source>Rank by</source>
      <translation>排名依据</translation>
    </message>
    <message>
      <source>Ranking</source>
      <translation>排名</translation>
    </message>
    <message>
      <source>Ranks the forecasting models by how well they would have forecast your table's later years.

Each model and window is fitted up to the same earlier years and scored on what followed. The error of the fit is shown beside that, and flatters: choose by the backtest.

Each model then forecasts with its best window. The map is that of the best model.</source>
      <translation>按各预测模型对表中较晚年份的预测效果为其排名。

每个模型和窗口都用截至相同较早年份的数据拟合，再用其后的数据评分。拟合误差也一并列出，但偏乐观：请依据回测来选择。

随后各模型用其最优窗口进行预测。地图取自最优模型。</translation>
    </message>
    <message>
      <source>Rare classes</source>
      <translation>少见类别</translation>
    </message>
    <message>
      <source>Raster of classes</source>
      <translation>类别栅格</translation>
    </message>
    <message>
      <source>Raster to align to</source>
      <translation>用于对齐的栅格</translation>
    </message>
    <message>
      <source>Raster {layer} has no band {band}; choose among: {bands}.</source>
      <translation>栅格 {layer} 没有波段 {band}；请从以下波段中选择：{bands}。</translation>
    </message>
    <message>
      <source>Raster {layer} is not a file; export it to a GeoTIFF.</source>
      <translation>栅格 {layer} 不是文件；请将其导出为 GeoTIFF。</translation>
    </message>
    <message>
      <source>Raster {layer} is rotated or flipped; warp it to north-up.</source>
      <translation>栅格 {layer} 经过旋转或翻转；请用“变形（重投影）”使其上方为北。</translation>
    </message>
    <message>
      <source>Read numbers with "{mark}" as the decimal mark (DECIMAL).</source>
      <translation>已按小数点符号“{mark}”读取数字（DECIMAL）。</translation>
    </message>
    <message>
      <source>Read population series</source>
      <translation>读取人口序列</translation>
    </message>
    <message>
      <source>Read the sheet {sheet} (SHEET), out of: {sheets}.</source>
      <translation>已读取工作表 {sheet}（SHEET），可选的有：{sheets}。</translation>
    </message>
    <message>
      <source>Read these sheets (SHEET) as one table, with their names as its field {field}: {sheets}.</source>
      <translation>已将以下工作表（SHEET）读为一张表，工作表名称作为字段 {field}：{sheets}。</translation>
    </message>
    <message>
      <source>Read two digits in the headings as years: {years}.</source>
      <translation>已将表头中的两位数字读作年份：{years}。</translation>
    </message>
    <message>
      <source>Read {file} as {encoding} text (ENCODING), split at {separator} (SEPARATOR).</source>
      <translation>已按 {encoding} 编码（ENCODING）读取 {file}，分隔符为 {separator}（SEPARATOR）。</translation>
    </message>
    <message>
      <source>Reading series from text files</source>
      <translation>从文本文件读取序列</translation>
    </message>
    <message>
      <source>Reading series from workbooks</source>
      <translation>从工作簿读取序列</translation>
    </message>
    <message>
      <source>Reading…</source>
      <translation>正在读取…</translation>
    </message>
    <message>
      <source>Reason</source>
      <translation>原因</translation>
    </message>
    <message>
      <source>Refitted on all years, {objection}: that effect is not stable.</source>
      <translation>用全部年份重新拟合后，{objection}：该效应不稳定。</translation>
    </message>
    <message>
      <source>Region</source>
      <translation>区域</translation>
    </message>
    <message>
      <source>Region field</source>
      <translation>区域字段</translation>
    </message>
    <message>
      <source>Region {regions} of the forecast has no zone, and is left out.</source>
      <translation>预测结果中的区域 {regions} 没有对应的普查区，已略去。</translation>
    </message>
    <message>
      <source>Regions are in {fields} (REGION_FIELD).</source>
      <translation>区域位于 {fields}（REGION_FIELD）。</translation>
    </message>
    <message>
      <source>Regions too short for the model got a simpler one: {models}.</source>
      <translation>序列过短的区域改用了更简单的模型：{models}。</translation>
    </message>
    <message>
      <source>Regions' names are in {field} (NAME_FIELD).</source>
      <translation>区域名称位于 {field}（NAME_FIELD）。</translation>
    </message>
    <message>
      <source>Regions, largest first</source>
      <translation>区域（从大到小）</translation>
    </message>
    <message>
      <source>Regression forecast</source>
      <translation>回归预测</translation>
    </message>
    <message>
      <source>Regression summary</source>
      <translation>回归摘要</translation>
    </message>
    <message>
      <source>Relative errors leave out {zeros:.0f} with nobody in them.</source>
      <translation>相对误差不含 {zeros:.0f} 个无人的单位。</translation>
    </message>
    <message>
      <source>Report</source>
      <translation>报告</translation>
    </message>
    <message>
      <source>Reports</source>
      <translation>报告</translation>
    </message>
    <message>
      <source>Rescale each zone's cells to its count. Off, as in the Guangzhou study, cells hold the model's own numbers.</source>
      <translation>缩放各普查区的单元，使其总和等于普查人数。关闭时（同广州研究），单元保留模型的原始数值。</translation>
    </message>
    <message>
      <source>Residual</source>
      <translation>残差</translation>
    </message>
    <message>
      <source>Residuals</source>
      <translation>残差</translation>
    </message>
    <message>
      <source>Residuals in {region}</source>
      <translation>{region} 的残差</translation>
    </message>
    <message>
      <source>Residuals of the chosen model on all years. White noise stays between the dashed lines at 95% of lags.</source>
      <translation>所选模型在全部年份上的残差。白噪声在 95% 的滞后阶上位于两条虚线之间。</translation>
    </message>
    <message>
      <source>Result</source>
      <translation>结果</translation>
    </message>
    <message>
      <source>Ridge regression</source>
      <translation>岭回归</translation>
    </message>
    <message>
      <source>Risk detector</source>
      <translation>风险探测器</translation>
    </message>
    <message>
      <source>Risk detector's tests</source>
      <translation>风险探测器的检验</translation>
    </message>
    <message>
      <source>Roads</source>
      <translation>道路</translation>
    </message>
    <message>
      <source>Roads or other lines</source>
      <translation>道路或其他线要素</translation>
    </message>
    <message>
      <source>Round each cell, keeping every zone's total.</source>
      <translation>对每个单元取整，并保持各普查区的总数。</translation>
    </message>
    <message>
      <source>Row of the headings</source>
      <translation>表头所在行</translation>
    </message>
    <message>
      <source>Row {row} of CHANGES has the share {share:g}; give one from 0 to 1, or a percentage such as 40%.</source>
      <translation>CHANGES 第 {row} 行的比例为 {share:g}；请填写 0 至 1 的数值，或 40% 这样的百分比。</translation>
    </message>
    <message>
      <source>Row {row} of CONTROLS has a negative population; give the total, not its change.</source>
      <translation>CONTROLS 第 {row} 行的人口为负数；请填写总数，而非变化量。</translation>
    </message>
    <message>
      <source>Row {row} of SCENARIOS adds people in {year}, which is counted; give years from {first} on.</source>
      <translation>SCENARIOS 第 {row} 行在 {year} 年增加人口，但该年已有实际统计数；请填写 {first} 年及以后的年份。</translation>
    </message>
    <message>
      <source>Row {row} of {table} has figures but nothing in its field {field}; name its region, or set REGION_FIELD.</source>
      <translation>{table} 的第 {row} 行有数值，但字段 {field} 为空；请填写其区域，或设置 REGION_FIELD。</translation>
    </message>
    <message>
      <source>Row {row} of {table} has figures, but "{text}" in its field {field} is no year; write it with four digits.</source>
      <translation>{table} 的第 {row} 行有数值，但字段 {field} 中的“{text}”不是年份；请用四位数字书写。</translation>
    </message>
    <message>
      <source>Row {row} of {table} has more cells than there are headings; put quotes around any cell that holds the separator, or give the last column a heading.</source>
      <translation>{table} 第 {row} 行的单元格多于表头；请给含分隔符的单元格加引号，或为最后一列添加表头。</translation>
    </message>
    <message>
      <source>Row {row} of {table} has no {column}; fill it in, or delete the row.</source>
      <translation>{table} 的第 {row} 行缺少 {column}；请补填或删除该行。</translation>
    </message>
    <message>
      <source>Row {row} of {table} starts a second table, with other years; give each table a file of its own.</source>
      <translation>{table} 从第 {row} 行起是年份不同的第二张表；请将每张表存为单独的文件。</translation>
    </message>
    <message>
      <source>Rows to keep</source>
      <translation>要保留的行</translation>
    </message>
    <message>
      <source>Rows {rows} of {layer} look like one zone that repeats its count of {count:g}, so its people would be counted twice; dissolve them, or set ZONE_ID_FIELD if each row has its own count.</source>
      <translation>{layer} 的第 {rows} 行像是同一个普查区，且重复填写了人数 {count:g}，其人口会被重复计算；请融合这些行；若每行各有自己的人数，请设置 ZONE_ID_FIELD。</translation>
    </message>
    <message>
      <source>Run</source>
      <translation>运行</translation>
    </message>
    <message>
      <source>Running on a Dask cluster</source>
      <translation>在 Dask 集群上运行</translation>
    </message>
    <message>
      <source>Running on {count} workers.</source>
      <translation>正在 {count} 个工作节点上运行。</translation>
    </message>
    <message>
      <source>SCENARIOS may have up to {most} scenarios, and none called "{name}", which is the plain forecast.</source>
      <translation>SCENARIOS 最多可有 {most} 个情景，且不能命名为“{name}”，该名称指基准预测。</translation>
    </message>
    <message>
      <source>SIGNS gives {name} both signs; keep one of its rows.</source>
      <translation>SIGNS 为 {name} 同时指定了两种符号；请只保留一行。</translation>
    </message>
    <message>
      <source>SIGNS gives {name} the sign "{sign}"; write + or -.</source>
      <translation>SIGNS 为 {name} 指定的符号是“{sign}”；请填写 + 或 -。</translation>
    </message>
    <message>
      <source>SIGNS has an odd number of cells; give each row a predictor and its sign, + or -.</source>
      <translation>SIGNS 的单元格数为奇数；请在每行填写一个预测变量及其符号（+ 或 -）。</translation>
    </message>
    <message>
      <source>SIGNS names "{name}", which is no field; choose one of, or a product a*b of: {fields}.</source>
      <translation>SIGNS 中的“{name}”不是字段；请从以下字段中选择一个，或使用其乘积 a*b：{fields}。</translation>
    </message>
    <message>
      <source>SVG drawing (*.svg)</source>
      <translation>SVG 图形 (*.svg)</translation>
    </message>
    <message>
      <source>Save Chart</source>
      <translation>保存图表</translation>
    </message>
    <message>
      <source>Save the chart as PNG or SVG</source>
      <translation>将图表保存为 PNG 或 SVG</translation>
    </message>
    <message>
      <source>Says what each feature is.</source>
      <translation>说明每个要素是什么。</translation>
    </message>
    <message>
      <source>Scenario</source>
      <translation>情景</translation>
    </message>
    <message>
      <source>Scenario {name}</source>
      <translation>情景 {name}</translation>
    </message>
    <message>
      <source>Scenarios</source>
      <translation>情景</translation>
    </message>
    <message>
      <source>Scenarios in {year}</source>
      <translation>{year} 年的各情景</translation>
    </message>
    <message>
      <source>Scores of the fit</source>
      <translation>拟合评分</translation>
    </message>
    <message>
      <source>Search the predictors</source>
      <translation>搜索预测变量</translation>
    </message>
    <message>
      <source>Seconds</source>
      <translation>耗时（秒）</translation>
    </message>
    <message>
      <source>Seconds to fit</source>
      <translation>拟合耗时（秒）</translation>
    </message>
    <message>
      <source>Seed</source>
      <translation>随机种子</translation>
    </message>
    <message>
      <source>Select factors</source>
      <translation>筛选因子</translation>
    </message>
    <message>
      <source>Selected factors</source>
      <translation>筛选出的因子</translation>
    </message>
    <message>
      <source>Selected features only</source>
      <translation>仅选中的要素</translation>
    </message>
    <message>
      <source>Separator</source>
      <translation>分隔符</translation>
    </message>
    <message>
      <source>Set one of INPUT and INPUT_RASTER, and leave the other empty.</source>
      <translation>请设置 INPUT 和 INPUT_RASTER 中的一项，另一项留空。</translation>
    </message>
    <message>
      <source>Settings and versions</source>
      <translation>设置与版本</translation>
    </message>
    <message>
      <source>Settlement raster</source>
      <translation>聚居区栅格</translation>
    </message>
    <message>
      <source>Several fields of layer {layer} could hold the regions' ids ({fields}); set BOUNDARIES_ID_FIELD.</source>
      <translation>图层 {layer} 中有多个字段可能是区域编号（{fields}）；请设置 BOUNDARIES_ID_FIELD。</translation>
    </message>
    <message>
      <source>Sex field</source>
      <translation>性别字段</translation>
    </message>
    <message>
      <source>Sexes are in {field} (SEX_FIELD): {sexes}.</source>
      <translation>性别位于 {field}（SEX_FIELD）：{sexes}。</translation>
    </message>
    <message>
      <source>Sexes or ages run across the columns: {fields}.</source>
      <translation>性别或年龄按列横排：{fields}。</translation>
    </message>
    <message>
      <source>Shape {number}</source>
      <translation>图形 {number}</translation>
    </message>
    <message>
      <source>Shapiro-Wilk W</source>
      <translation>Shapiro-Wilk W</translation>
    </message>
    <message>
      <source>Share of XGBoost's gain in {region}, %</source>
      <translation>{region} 的 XGBoost 增益占比，%</translation>
    </message>
    <message>
      <source>Share of the model's gain, %</source>
      <translation>模型增益占比，%</translation>
    </message>
    <message>
      <source>Share of the variance that each factor explains (q)</source>
      <translation>各因子解释的方差比例（q）</translation>
    </message>
    <message>
      <source>Share, %</source>
      <translation>占比，%</translation>
    </message>
    <message>
      <source>Sheet</source>
      <translation>工作表</translation>
    </message>
    <message>
      <source>Shops, schools, addresses and the like. Gives points per km², as poi_&lt;class&gt;.</source>
      <translation>商店、学校、地址等。得出每 km² 的点数，字段为 poi_&lt;class&gt;。</translation>
    </message>
    <message>
      <source>Show</source>
      <translation>显示</translation>
    </message>
    <message>
      <source>Side of the square</source>
      <translation>正方形边长</translation>
    </message>
    <message>
      <source>Sign (+ or -)</source>
      <translation>符号（+ 或 -）</translation>
    </message>
    <message>
      <source>Significant at {level}, strongest first: {factors}.</source>
      <translation>在 {level} 水平上显著的因子，由强到弱：{factors}。</translation>
    </message>
    <message>
      <source>Single years or groups, such as 0-4 and 85+. Unset: the field that holds ages, or else the headings.</source>
      <translation>单岁或年龄组，如 0-4 和 85+。未设置时：含年龄的字段，否则为表头。</translation>
    </message>
    <message>
      <source>Some age groups have no figure, and are estimated from the nearest years or ages, in: {regions}.</source>
      <translation>部分年龄组没有数值，已根据最近的年份或年龄估计，涉及：{regions}。</translation>
    </message>
    <message>
      <source>Some of PopDecomp needs Python libraries that QGIS does not bring. Those that you tick are downloaded into your QGIS profile. QGIS's own libraries are not changed.</source>
      <translation>PopDecomp 的部分功能需要 QGIS 未自带的 Python 库。勾选的库将下载到您的 QGIS 用户配置中，不会改动 QGIS 自带的库。</translation>
    </message>
    <message>
      <source>Spread evenly over their zones, {count:.0f} would be.</source>
      <translation>若在各普查区内均匀分配，则为 {count:.0f} 人。</translation>
    </message>
    <message>
      <source>Spreading by area</source>
      <translation>按面积分配</translation>
    </message>
    <message>
      <source>Spreads each zone's forecast over its cells, as its people are spread today, for a map of each future year.

Every zone's total is kept. New estates appear where you give them as developments. Zones and regions whose ids do not match are named in the log. The result plays on the temporal controller.</source>
      <translation>按现状人口分布，将各普查区的预测人口分配到其单元，得到未来各年的地图。

各普查区的总数保持不变。提供新建住区后，它们会出现在指定的位置。ID 不匹配的普查区和区域会在日志中列出。结果可用时态控制器播放。</translation>
    </message>
    <message>
      <source>Spreads each zone's people over a grid that already has its factors.

A model learns from the zones' totals how densely each kind of cell is peopled. A cell that spans several zones is split by area. The log says how far to trust the map, and each cell gets 80% bounds.</source>
      <translation>将各普查区的人口分配到已带因子的格网上。

模型根据普查区总数学习各类单元的人口密度。跨越多个普查区的单元按面积拆分。日志会说明地图的可信程度，每个单元都附有 80% 区间。</translation>
    </message>
    <message>
      <source>Standard error</source>
      <translation>标准误</translation>
    </message>
    <message>
      <source>State</source>
      <translation>状态</translation>
    </message>
    <message>
      <source>Statistic</source>
      <translation>统计量</translation>
    </message>
    <message>
      <source>Strata</source>
      <translation>分层</translation>
    </message>
    <message>
      <source>Stronger than either alone</source>
      <translation>双因子增强：强于任一单个因子</translation>
    </message>
    <message>
      <source>Stronger than the sum of the two</source>
      <translation>非线性增强：强于两者之和</translation>
    </message>
    <message>
      <source>Such as 2030, 2035 or 2025-2035. Unset: the last.</source>
      <translation>如 2030, 2035 或 2025-2035。未设置时：最后一年。</translation>
    </message>
    <message>
      <source>Such as VIIRS or DMSP. Gives lights, the mean by area.</source>
      <translation>如 VIIRS 或 DMSP。得出按面积加权的均值，字段为 lights。</translation>
    </message>
    <message>
      <source>Such as flood depth. Its first band gives the exposure table.</source>
      <translation>如淹没深度。暴露人口表根据其第一个波段得出。</translation>
    </message>
    <message>
      <source>Such as: sex=Female; age=0-4; age=5-9. Several values of one field are added up. Unset: the total of each field that splits a region's people.</source>
      <translation>如：sex=Female; age=0-4; age=5-9。同一字段的多个值会加总。未设置时：对每个细分区域人口的字段取其合计。</translation>
    </message>
    <message>
      <source>Sum of the estimates</source>
      <translation>估计值之和</translation>
    </message>
    <message>
      <source>Summarise population</source>
      <translation>汇总人口</translation>
    </message>
    <message>
      <source>Support vector regression</source>
      <translation>支持向量回归</translation>
    </message>
    <message>
      <source>TRAINING_GRID and TRAINING_ZONES go together; set both or neither.</source>
      <translation>TRAINING_GRID 与 TRAINING_ZONES 须配合使用；请同时设置或都不设置。</translation>
    </message>
    <message>
      <source>Table</source>
      <translation>表格</translation>
    </message>
    <message>
      <source>Table of populations</source>
      <translation>人口表</translation>
    </message>
    <message>
      <source>Table of populations: groups to spread too</source>
      <translation>人口表：一并分配的分组</translation>
    </message>
    <message>
      <source>Table of populations: id field</source>
      <translation>人口表：ID 字段</translation>
    </message>
    <message>
      <source>Table of populations: population field</source>
      <translation>人口表：人口字段</translation>
    </message>
    <message>
      <source>Tables (*.csv *.tsv *.txt *.xlsx *.xls *.ods *.csv.gz);;All files (*.*)</source>
      <translation>表格 (*.csv *.tsv *.txt *.xlsx *.xls *.ods *.csv.gz);;所有文件 (*.*)</translation>
    </message>
    <message>
      <source>Taken as</source>
      <translation>识别为</translation>
    </message>
    <message>
      <source>Target</source>
      <translation>目标变量</translation>
    </message>
    <message>
      <source>Term</source>
      <translation>项</translation>
    </message>
    <message>
      <source>Test</source>
      <translation>检验</translation>
    </message>
    <message>
      <source>Test RMSE</source>
      <translation>检验 RMSE</translation>
    </message>
    <message>
      <source>Test RMSE, predictors forecast</source>
      <translation>检验 RMSE（预测变量取预测值）</translation>
    </message>
    <message>
      <source>Test forecasts</source>
      <translation>检验期预测</translation>
    </message>
    <message>
      <source>Test years</source>
      <translation>检验年数</translation>
    </message>
    <message>
      <source>That of the total is {range}.</source>
      <translation>总人数的区间为 {range}。</translation>
    </message>
    <message>
      <source>The CRS of {layer} is not in true metres there, so the grid is in {crs}.</source>
      <translation>{layer} 的 CRS 在当地不以实地米数计，因此格网采用 {crs}。</translation>
    </message>
    <message>
      <source>The Log Messages panel has more warnings.</source>
      <translation>“日志消息”面板中还有更多警告。</translation>
    </message>
    <message>
      <source>The Python library {package} is installed, but on macOS it needs OpenMP; install Homebrew, run `brew install libomp` and restart QGIS.</source>
      <translation>Python 库 {package} 已安装，但在 macOS 上还需要 OpenMP；请安装 Homebrew，运行 `brew install libomp`，然后重启 QGIS。</translation>
    </message>
    <message>
      <source>The address of a Dask cluster, such as tcp://host:8786. Unset: this machine's threads.</source>
      <translation>Dask 集群的地址，如 tcp://host:8786。未设置时：使用本机线程。</translation>
    </message>
    <message>
      <source>The age band {band} cuts through a group of the table; its groups start at {ages}.</source>
      <translation>年龄段 {band} 切分了表中的某个年龄组；表中各组的起始年龄为 {ages}。</translation>
    </message>
    <message>
      <source>The age groups start at {ages}, too few to follow cohorts; give at least {groups} groups, with the last from {age} or older.</source>
      <translation>各年龄组的起始年龄为 {ages}，组数过少，无法追踪队列；请至少提供 {groups} 个组，且最后一组的起始年龄不低于 {age} 岁。</translation>
    </message>
    <message>
      <source>The ages in field {field} of {table} overlap ({ages}), so they cannot be added up; keep fewer.</source>
      <translation>{table} 的字段 {field} 中的年龄相互重叠（{ages}），无法加总；请去掉其中一部分。</translation>
    </message>
    <message>
      <source>The ages in {table} end at {age}, with no open group such as 85+; give all ages, and write codes as the ages that they stand for.</source>
      <translation>{table} 中的年龄止于 {age}，没有 85+ 这样的开口组；请提供所有年龄，并将代码改写为其代表的年龄。</translation>
    </message>
    <message>
      <source>The ages or sexes in CONTROLS, from row {row}, do not make up whole groups of the series.</source>
      <translation>CONTROLS 中从第 {row} 行起的年龄或性别，不能由序列中完整的组构成。</translation>
    </message>
    <message>
      <source>The ages to report together, such as: 5-14; 15-64; 65+. They may overlap. Unset: 0-14; 15-64; 65+.</source>
      <translation>要合并报告的年龄，如：5-14; 15-64; 65+。可以重叠。未设置时：0-14; 15-64; 65+。</translation>
    </message>
    <message>
      <source>The areas overlap, so their own counts add up to more: {total:,.0f}.</source>
      <translation>各范围相互重叠，因此各自人数之和更大：{total:,.0f}。</translation>
    </message>
    <message>
      <source>The areas with estimate, lower_80 and upper_80 for the first field, and est_&lt;field&gt; for the others.</source>
      <translation>统计范围，第一个字段的结果为 estimate、lower_80 和 upper_80，其余为 est_&lt;field&gt;。</translation>
    </message>
    <message>
      <source>The areas' people by class of {layer}: {classes}.</source>
      <translation>各范围内按 {layer} 等级划分的人口：{classes}。</translation>
    </message>
    <message>
      <source>The areas, over people per km² in squares of {size}. North is up.</source>
      <translation>统计范围，底图为人口密度（人/km²），方格边长 {size}。上方为北。</translation>
    </message>
    <message>
      <source>The areas, over the classes of {layer}. White has no value. North is up.</source>
      <translation>各区域叠加在 {layer} 的分级之上。白色表示无值。上方为北。</translation>
    </message>
    <message>
      <source>The bars are the people of {end} in five-year groups, and the line is {start}. The top bar is open-ended.</source>
      <translation>条形为 {end} 年各五岁年龄组的人口，折线为 {start} 年。最上方的条形为开口组。</translation>
    </message>
    <message>
      <source>The best is {model}.</source>
      <translation>最优模型是 {model}。</translation>
    </message>
    <message>
      <source>The blend in {model}: {shares}.</source>
      <translation>{model} 的组合权重：{shares}。</translation>
    </message>
    <message>
      <source>The boundaries' ids are in {field} (BOUNDARIES_ID_FIELD).</source>
      <translation>边界的编号在 {field} 中（BOUNDARIES_ID_FIELD）。</translation>
    </message>
    <message>
      <source>The buildings with their population, each group, and 80% bounds in lower_80 and upper_80.</source>
      <translation>建筑物，含 population、各分组，以及 80% 区间 lower_80 和 upper_80。</translation>
    </message>
    <message>
      <source>The buildings' floors or heights would help most: they tell flats from houses.</source>
      <translation>补充建筑物的层数或高度最有帮助：可借此区分公寓楼和独户住宅。</translation>
    </message>
    <message>
      <source>The cells are not squares in true metres, so they make no raster; skip that output.</source>
      <translation>这些单元不是以实地米数计的正方形，无法生成栅格；请跳过该输出。</translation>
    </message>
    <message>
      <source>The cells in rows {rows} of {layer} overlap, so that ground would get its people twice; run Delete duplicate geometries, or build one grid for the whole area.</source>
      <translation>{layer} 第 {rows} 行的单元相互重叠，重叠处的人口会被重复分配；请运行“删除重复的几何图形”，或为整个范围构建一个格网。</translation>
    </message>
    <message>
      <source>The cells in rows {rows} of {layer} repeat earlier ones with the same {field}, so their people would be counted twice; run Delete duplicate geometries.</source>
      <translation>{layer} 第 {rows} 行的单元与前面 {field} 相同的单元重复，其人口会被重复计算；请运行“删除重复的几何图形”。</translation>
    </message>
    <message>
      <source>The cells of {layer} are {theirs:g} m and ours {ours:g} m; build both grids with one CELL_SIZE.</source>
      <translation>{layer} 的单元为 {theirs:g} 米，而当前格网为 {ours:g} 米；请用相同的 CELL_SIZE 构建两个格网。</translation>
    </message>
    <message>
      <source>The chosen model's one-step errors by year, scaled to one variance.</source>
      <translation>所选模型各年的一步预测误差，已缩放至相同方差。</translation>
    </message>
    <message>
      <source>The chosen model's, fitted on all years, with standard errors.</source>
      <translation>所选模型用全部年份拟合所得的系数，附标准误。</translation>
    </message>
    <message>
      <source>The cluster failed ({error}); see the logs of its scheduler and workers.</source>
      <translation>集群出错（{error}）；请查看其调度器和工作节点的日志。</translation>
    </message>
    <message>
      <source>The count in {place} is {value:g}; correct it, or leave it empty if it is unknown.</source>
      <translation>{place}中的人数为 {value:g}；请更正，如未知则留空。</translation>
    </message>
    <message>
      <source>The counts are about {step} years apart, so the model takes steps of that length.</source>
      <translation>各次人口数据约相隔 {step} 年，因此模型以此为步长。</translation>
    </message>
    <message>
      <source>The counts are so small for their ground that the bounds take them to be thousands. If they are people, add buildings, land use or a settlement raster, or the bounds will be too narrow.</source>
      <translation>相对于面积，这些计数非常小，因此区间按以千人为单位计算。如果单位是人，请添加建筑物、土地利用或聚落栅格，否则区间会过窄。</translation>
    </message>
    <message>
      <source>The default forecast, and the models boosted and xgboost</source>
      <translation>默认的预测模型，以及 boosted 和 xgboost 模型</translation>
    </message>
    <message>
      <source>The diagonal has each factor's own q.</source>
      <translation>对角线上是各因子自身的 q 值。</translation>
    </message>
    <message>
      <source>The download failed; check the connection, and the proxy in Settings &gt; Options &gt; Network.</source>
      <translation>下载失败；请检查网络连接，以及“设置 &gt; 选项 &gt; 网络”中的代理。</translation>
    </message>
    <message>
      <source>The drawn shape</source>
      <translation>绘制的图形</translation>
    </message>
    <message>
      <source>The edges of the hazard's classes, such as 0.5; 2. Unset: each of its values is a class.</source>
      <translation>灾害各等级的界限，如 0.5; 2。未设置时：每个值为一个等级。</translation>
    </message>
    <message>
      <source>The errors in backtests, in per cent, of the whole pyramid and of each band, beside Hamilton-Perry's. backtest is over all years ahead, and at_horizon is so many years ahead as the field ahead says.</source>
      <translation>整个金字塔和各年龄段的回测误差（百分比），并与 Hamilton-Perry 法对照。backtest 涵盖所有预测年份，at_horizon 是提前若干年的误差，年数见字段 ahead。</translation>
    </message>
    <message>
      <source>The estimates add up to {total} people.</source>
      <translation>估计值合计 {total} 人。</translation>
    </message>
    <message>
      <source>The factors</source>
      <translation>因子</translation>
    </message>
    <message>
      <source>The factors that count most in {model}.</source>
      <translation>{model} 中最重要的因子。</translation>
    </message>
    <message>
      <source>The field that holds the regions' ids. Unset: the one that matches most of them.</source>
      <translation>存放区域 ID 的字段。未设置时：与区域匹配最多的字段。</translation>
    </message>
    <message>
      <source>The field {field} changes over time for {regions}; its latest value is used.</source>
      <translation>{regions} 的字段 {field} 随时间变化；已采用其最新值。</translation>
    </message>
    <message>
      <source>The field {field} of {table} has no figures for the rows kept; check it, or set POPULATION_FIELD.</source>
      <translation>{table} 的字段 {field} 在保留的行中没有数值；请检查该字段，或设置 POPULATION_FIELD。</translation>
    </message>
    <message>
      <source>The fields region, year and population, then the file's other labels and variables.</source>
      <translation>字段 region、year 和 population，其后是文件中的其他标签和变量。</translation>
    </message>
    <message>
      <source>The fields to test. A text field's values are its strata. Unset: every numeric field but the target, ids and our own results.</source>
      <translation>要检验的字段。文本字段的各个值即为其分层。未设置时：除目标变量、ID 和本插件的结果外的所有数值字段。</translation>
    </message>
    <message>
      <source>The forecast follows the official totals of {regions} for {years}. It takes them as known, so the ranges close there, and leave out any error in those totals.</source>
      <translation>本预测遵循 {regions} 在 {years} 年的官方总数。这些总数被视为已知，因此区间在这些年份收拢，且不包含总数本身的误差。</translation>
    </message>
    <message>
      <source>The forecast has no population in it; choose another table.</source>
      <translation>预测结果中没有人口；请另选表格。</translation>
    </message>
    <message>
      <source>The forecast has no scenario {scenario}; set SCENARIO to one of: {scenarios}.</source>
      <translation>预测结果中没有情景 {scenario}；请将 SCENARIO 设为以下之一：{scenarios}。</translation>
    </message>
    <message>
      <source>The forecast has no year {year}; choose among {years}.</source>
      <translation>预测结果中没有 {year} 年；请从 {years} 中选择。</translation>
    </message>
    <message>
      <source>The forecast has region {region} twice for {year}; filter it to one model or variant.</source>
      <translation>预测结果中区域 {region} 在 {year} 年出现两次；请过滤至只剩一个模型或方案。</translation>
    </message>
    <message>
      <source>The forecast of region {region} for {year} is negative; correct it.</source>
      <translation>区域 {region} 在 {year} 年的预测值为负数；请更正。</translation>
    </message>
    <message>
      <source>The forecast, the equation, the winners, the residual checks and what was eliminated.</source>
      <translation>预测结果、方程、优胜模型、残差检验以及被淘汰的模型。</translation>
    </message>
    <message>
      <source>The grid with pop_&lt;model&gt; for each model, in place of the fields of any earlier map.</source>
      <translation>格网，每个模型一个 pop_&lt;model&gt; 字段，取代先前地图的字段。</translation>
    </message>
    <message>
      <source>The grid with pop_&lt;year&gt;, its bounds in lower_80_&lt;year&gt; and upper_80_&lt;year&gt;, and pop_&lt;year&gt;_&lt;band&gt; for each age band. Today's bounds and groups are left out.</source>
      <translation>格网，含 pop_&lt;year&gt;、其区间 lower_80_&lt;year&gt; 和 upper_80_&lt;year&gt;，以及各年龄段的 pop_&lt;year&gt;_&lt;band&gt;。不含现状的区间和分组。</translation>
    </message>
    <message>
      <source>The grid with population, density per km², each group, and 80% bounds in lower_80 and upper_80.</source>
      <translation>格网，含 population、每 km² 的 density、各分组，以及 80% 区间 lower_80 和 upper_80。</translation>
    </message>
    <message>
      <source>The grid without the factors that failed.</source>
      <translation>去掉未通过因子后的格网。</translation>
    </message>
    <message>
      <source>The heading of the people. Unset: the one whose name means that, in the latest year.</source>
      <translation>人口列的表头。未设置时：名称表示人口的列，取最新年份。</translation>
    </message>
    <message>
      <source>The heading of the zones' codes or names. Unset: the one that matches a field of the zones.</source>
      <translation>普查区代码或名称列的表头。未设置时：与普查区某个字段匹配的列。</translation>
    </message>
    <message>
      <source>The headings are in row {header} (HEADER_ROW), and the figures start in row {first}.</source>
      <translation>表头位于第 {header} 行（HEADER_ROW），数值从第 {first} 行开始。</translation>
    </message>
    <message>
      <source>The ids in {table} ({fields}) do not match those of {zones} ({zone_fields}); check that they are of the same zones, and set ZONE_ID_FIELD and TABLE_ID_FIELD.</source>
      <translation>{table} 中的 ID（{fields}）与 {zones} 的 ID（{zone_fields}）不匹配；请确认两者是同一批普查区，并设置 ZONE_ID_FIELD 和 TABLE_ID_FIELD。</translation>
    </message>
    <message>
      <source>The input's fields and one for each factor, with the class's own text as its alias.</source>
      <translation>输入的各字段，另加每个因子一个字段，以类别的原文作为别名。</translation>
    </message>
    <message>
      <source>The install failed; the log's last lines say why.</source>
      <translation>安装失败；原因见日志的最后几行。</translation>
    </message>
    <message>
      <source>The interaction is {term}, the pair whose changes are most alike.</source>
      <translation>交互项为 {term}，即变化最相似的一对变量。</translation>
    </message>
    <message>
      <source>The larger an area, the surer its count. These are typical squares around where people live. Four times in five, the true number is within the range.</source>
      <translation>范围越大，统计的人数越可靠。这里列出的是有人居住处的典型正方形。真实人数平均每五次有四次落在区间内。</translation>
    </message>
    <message>
      <source>The largest parents, as the sums of their regions.</source>
      <translation>最大的几个上级区域，数值为其下各区域之和。</translation>
    </message>
    <message>
      <source>The last year to forecast. If set, it overrides the number of years.</source>
      <translation>预测的最后一年。设置后优先于预测年数。</translation>
    </message>
    <message>
      <source>The last years, held out to choose among the four winners. 0: choose by AIC alone. Unset: a quarter of the series, up to 10.</source>
      <translation>留出最后若干年，用于在四个优胜模型中选择。0：只按 AIC 选择。未设置时：序列长度的四分之一，最多 10 年。</translation>
    </message>
    <message>
      <source>The later rows of {regions} are taken as controls, which their regions add up to.</source>
      <translation>{regions} 较晚年份的行被用作控制总数，其下各区域之和与之相等。</translation>
    </message>
    <message>
      <source>The libraries are in {folder}</source>
      <translation>依赖库位于 {folder}</translation>
    </message>
    <message>
      <source>The map by {model}</source>
      <translation>{model} 生成的地图</translation>
    </message>
    <message>
      <source>The map covers {share:.0%} of the shape; people in the rest are not counted.</source>
      <translation>地图覆盖该图形的 {share:.0%}；其余部分的人口未计入。</translation>
    </message>
    <message>
      <source>The map does not say how sure it is, so these counts have no range.</source>
      <translation>地图未记录其可靠程度，因此这些人数没有区间。</translation>
    </message>
    <message>
      <source>The map has too many cells for a vector layer; skip OUTPUT and set OUTPUT_RASTER.</source>
      <translation>地图的单元对矢量图层而言过多；请跳过 OUTPUT 并设置 OUTPUT_RASTER。</translation>
    </message>
    <message>
      <source>The map holds {count:,.0f} people.</source>
      <translation>地图上共有 {count:,.0f} 人。</translation>
    </message>
    <message>
      <source>The map starts from what is generally true of these sources, and {count} zones correct it.</source>
      <translation>地图以这些数据源的一般规律为起点，再用 {count} 个普查区加以修正。</translation>
    </message>
    <message>
      <source>The map “{layer}” spreads each zone's people over the places where they are likely to live, and each area gets those inside it. The ranges allow for errors in that spreading and in any forecast, but not for errors in the census.</source>
      <translation>地图“{layer}”将各普查区的人口分配到其可能居住的地方，每个范围计入位于其中的人口。区间考虑了分配和预测（如有）的误差，但未考虑普查本身的误差。</translation>
    </message>
    <message>
      <source>The model is {model}.</source>
      <translation>所用模型为 {model}。</translation>
    </message>
    <message>
      <source>The model lstm; a large download, of several GB on Linux</source>
      <translation>模型 lstm；下载量很大，在 Linux 上有数 GB</translation>
    </message>
    <message>
      <source>The model's own sum for each zone, before it is scaled to the count: in-sample, which flatters it.</source>
      <translation>模型自身对各分区的求和（缩放到统计数之前）：属样本内结果，会显得偏好。</translation>
    </message>
    <message>
      <source>The models rf and svr</source>
      <translation>rf 和 svr 模型</translation>
    </message>
    <message>
      <source>The number of people; with a field for each year, any one of those fields. Unset: the field called population, or else the one whose name means that.</source>
      <translation>人数；若每年一个字段，则任选其中一个。未设置时：名为 population 的字段，否则为名称表示人口的字段。</translation>
    </message>
    <message>
      <source>The number to explain, such as population density. Rows without it are left out.</source>
      <translation>要解释的数值，如人口密度。缺少该值的行将被略去。</translation>
    </message>
    <message>
      <source>The other {count:,}</source>
      <translation>其余 {count:,} 个</translation>
    </message>
    <message>
      <source>The output could not be written ({error}); choose another destination.</source>
      <translation>无法写入输出（{error}）；请另选输出位置。</translation>
    </message>
    <message>
      <source>The output of forecast or dynamicregression, the age bands of forecastages, or a statistics office's own projection, long or wide.</source>
      <translation>forecast 或 dynamicregression 的输出、forecastages 的年龄段输出，或统计部门自己的预测，长表宽表均可。</translation>
    </message>
    <message>
      <source>The output {path} is a folder; give a file name.</source>
      <translation>输出 {path} 是文件夹；请提供文件名。</translation>
    </message>
    <message>
      <source>The panel's charts</source>
      <translation>面板中的图表</translation>
    </message>
    <message>
      <source>The parents go round in a circle near {region}; give parents ids that no region of theirs has.</source>
      <translation>上级区域在 {region} 附近形成循环；请为上级区域使用与其下各区域不同的 ID。</translation>
    </message>
    <message>
      <source>The people that the map puts where each of these is, against an even spread within each zone. One can stand out because it lies beside another, as garages do beside homes.</source>
      <translation>地图在各类地物处分配的人口，与分区内均匀分布相比。某一类可能只因紧邻另一类而突出，例如住宅旁的车库。</translation>
    </message>
    <message>
      <source>The pixels of {layer} are not square; set CELL_SIZE.</source>
      <translation>{layer} 的像元不是正方形；请设置 CELL_SIZE。</translation>
    </message>
    <message>
      <source>The polygons with pop_&lt;year&gt;, the change to the last year, and that year's 80% bounds.</source>
      <translation>多边形，含 pop_&lt;year&gt;、至最后一年的变化，以及该年的 80% 区间。</translation>
    </message>
    <message>
      <source>The polygons with the total by year, and each band's people now, in the last year, and change.</source>
      <translation>多边形，含各年的总人口，以及各年龄段的现状人口、最后一年的人口及其变化。</translation>
    </message>
    <message>
      <source>The population and the predictors used: observed, fitted and forecast, with 80% and 95% intervals.</source>
      <translation>人口及所用的预测变量：观测值、拟合值和预测值，附 80% 和 95% 区间。</translation>
    </message>
    <message>
      <source>The population changes by the same amount every year, which leaves nothing to explain.</source>
      <translation>人口每年的变化量都相同，没有可解释的内容。</translation>
    </message>
    <message>
      <source>The population goes from {now:,.0f} in {start} to {then:,.0f} in {end}.</source>
      <translation>人口从 {start} 年的 {now:,.0f} 变为 {end} 年的 {then:,.0f}。</translation>
    </message>
    <message>
      <source>The population has fractions; if it is in thousands, set MULTIPLIER in readseries.</source>
      <translation>人口数含小数；若以千人为单位，请在 readseries 中设置 MULTIPLIER。</translation>
    </message>
    <message>
      <source>The population has grown every year, so its forecast is kept above its last value.</source>
      <translation>人口逐年增长，因此其预测值保持在最后一个值之上。</translation>
    </message>
    <message>
      <source>The population is interpolated for {years}.</source>
      <translation>{years} 年的人口为插值所得。</translation>
    </message>
    <message>
      <source>The population is {field} (POPULATION_FIELD).</source>
      <translation>人口字段为 {field}（POPULATION_FIELD）。</translation>
    </message>
    <message>
      <source>The population is {field} of {table} (TABLE_POPULATION_FIELD).</source>
      <translation>人口取自 {table} 的 {field}（TABLE_POPULATION_FIELD）。</translation>
    </message>
    <message>
      <source>The population of zone {zones} is unknown, which is not taken as zero.</source>
      <translation>普查区 {zones} 的人口未知，不按零处理。</translation>
    </message>
    <message>
      <source>The population of {regions} does not change in {year} as CHANGES says; correct the year, or leave out those rows if the table is on the new boundaries already.</source>
      <translation>{regions} 的人口在 {year} 年并未如 CHANGES 所述发生变化；请更正年份；若表格已采用新边界，请去掉这些行。</translation>
    </message>
    <message>
      <source>The population's error by the number of years ahead, in backtests from {years}.</source>
      <translation>从 {years} 年起回测的人口误差，按提前的年数列出。</translation>
    </message>
    <message>
      <source>The populations change a thousandfold in {year}; give all years in one unit.</source>
      <translation>人口数在 {year} 年变化了上千倍；请对所有年份使用同一单位。</translation>
    </message>
    <message>
      <source>The predictors do not help beyond what chance gives in a search of this size (p = {p:.2g}).</source>
      <translation>在这一规模的搜索中，预测变量的作用未超出偶然水平（p = {p:.2g}）。</translation>
    </message>
    <message>
      <source>The predictors do not help: plain ARIMA forecasts the test years better.</source>
      <translation>预测变量没有帮助：普通 ARIMA 对检验年份的预测更准。</translation>
    </message>
    <message>
      <source>The predictors given</source>
      <translation>给定的预测变量</translation>
    </message>
    <message>
      <source>The predictors help, beyond chance and beside plain ARIMA, in {helped} of {count} regions.</source>
      <translation>在 {count} 个区域中的 {helped} 个，预测变量的作用超出偶然水平，且优于普通 ARIMA。</translation>
    </message>
    <message>
      <source>The predictors help, but only if their future is known.</source>
      <translation>预测变量有帮助，但前提是其未来值已知。</translation>
    </message>
    <message>
      <source>The predictors help.</source>
      <translation>预测变量有帮助。</translation>
    </message>
    <message>
      <source>The predictors. A future with no interval around it is your scenario.</source>
      <translation>预测变量。不带区间的未来值是您设定的情景。</translation>
    </message>
    <message>
      <source>The pyramid's error, by years ahead.</source>
      <translation>金字塔误差，按提前的年数列出。</translation>
    </message>
    <message>
      <source>The ranking</source>
      <translation>排名</translation>
    </message>
    <message>
      <source>The ranking, every model's map, and the first model's errors.</source>
      <translation>排名、各模型的地图，以及排名第一的模型的误差。</translation>
    </message>
    <message>
      <source>The regions' names, for the outputs, the report and the panel. Unset: found beside the ids.</source>
      <translation>区域的名称，用于输出、报告和面板。未设置时：在 ID 旁自动查找。</translation>
    </message>
    <message>
      <source>The regions' polygons, for the map. Unset: the input's own, if it has any.</source>
      <translation>各区域的多边形，用于制图。未设置时：输入自带的多边形（如有）。</translation>
    </message>
    <message>
      <source>The regions, years and variables make {count:,} values, past the limit of {most:,}; filter the table to fewer regions or years, or choose fewer variables.</source>
      <translation>区域、年份和变量共构成 {count:,} 个值，超过上限 {most:,}；请过滤表格以减少区域或年份，或少选一些变量。</translation>
    </message>
    <message>
      <source>The regions, years, sexes, ages and scenarios make {count:,} values, past the limit of {most:,}; filter the table to fewer regions or years, or forecast fewer years or scenarios.</source>
      <translation>区域、年份、性别、年龄和情景共构成 {count:,} 个值，超过上限 {most:,}；请过滤表格以减少区域或年份，或减少预测年数或情景。</translation>
    </message>
    <message>
      <source>The residuals are autocorrelated (Ljung-Box p = {p:.3g}): the model misses some pattern.</source>
      <translation>残差存在自相关（Ljung-Box p = {p:.3g}）：模型遗漏了某些规律。</translation>
    </message>
    <message>
      <source>The residuals are too few, or too even, to test.</source>
      <translation>残差过少或过于一致，无法检验。</translation>
    </message>
    <message>
      <source>The residuals show no autocorrelation (Ljung-Box p = {p:.3g}).</source>
      <translation>残差未显示自相关（Ljung-Box p = {p:.3g}）。</translation>
    </message>
    <message>
      <source>The rows of {years} have no value in any field that was chosen, so they change nothing.</source>
      <translation>{years} 年的行在所选字段中均没有值，因此不起作用。</translation>
    </message>
    <message>
      <source>The same for each age band and the total. Bounds cannot be added up, so take a band's from here.</source>
      <translation>各年龄段和总人口的同样内容。区间不能相加，因此年龄段的区间请从这里获取。</translation>
    </message>
    <message>
      <source>The same inputs and seed give the same numbers.</source>
      <translation>输入和种子相同，结果就相同。</translation>
    </message>
    <message>
      <source>The same study's classes of error, in-sample, and of density.</source>
      <translation>同一研究所用的误差分级（样本内）和密度分级。</translation>
    </message>
    <message>
      <source>The same test when spreading by area, %</source>
      <translation>按面积分配时同一检验的结果，%</translation>
    </message>
    <message>
      <source>The scenario for {fields} has no effect on the chosen model; turn SEARCH off to fix the terms.</source>
      <translation>{fields} 的情景对所选模型没有影响；请关闭 SEARCH 以固定模型的各项。</translation>
    </message>
    <message>
      <source>The scenario for {field} has no effect in {regions}, whose model lacks it; SUMMARY says why.</source>
      <translation>{field} 的情景对 {regions} 没有影响，因为其模型不含该变量；原因见 SUMMARY。</translation>
    </message>
    <message>
      <source>The scheduler at {address} has no workers; start some.</source>
      <translation>{address} 上的调度器没有工作节点；请启动工作节点。</translation>
    </message>
    <message>
      <source>The series are too short to backtest {model}, so its bounds are a rule of thumb.</source>
      <translation>序列过短，无法回测 {model}，因此其区间只是经验估计。</translation>
    </message>
    <message>
      <source>The series is too short for ORDER, so a lower order is chosen by AIC.</source>
      <translation>序列过短，无法使用 ORDER，因此按 AIC 选择较低的阶数。</translation>
    </message>
    <message>
      <source>The series is too short for models with over {count} terms.</source>
      <translation>序列过短，无法拟合超过 {count} 项的模型。</translation>
    </message>
    <message>
      <source>The series is too short for predictors.</source>
      <translation>序列过短，无法使用预测变量。</translation>
    </message>
    <message>
      <source>The series is too short to hold out {asked} years, so {used} are held out.</source>
      <translation>序列过短，无法留出 {asked} 年，因此留出 {used} 年。</translation>
    </message>
    <message>
      <source>The shape alone</source>
      <translation>仅图形本身</translation>
    </message>
    <message>
      <source>The shape lies off the map, or where the population is unknown.</source>
      <translation>图形位于地图之外，或位于人口未知之处。</translation>
    </message>
    <message>
      <source>The share of the variance that a factor must explain.</source>
      <translation>因子必须解释的方差比例。</translation>
    </message>
    <message>
      <source>The shares of {region} in {year} add up to {total:g} in CHANGES; they may not pass 1, and must reach it for a region that ends.</source>
      <translation>CHANGES 中 {region} 在 {year} 年的比例之和为 {total:g}；比例之和不得超过 1，被撤销的区域则必须等于 1。</translation>
    </message>
    <message>
      <source>The sheets of {file} each hold a part of the population; set SHEET in readseries to one of: {sheets}.</source>
      <translation>{file} 的每个工作表各含一部分人口；请在 readseries 中将 SHEET 设为以下之一：{sheets}。</translation>
    </message>
    <message>
      <source>The six largest regions.</source>
      <translation>最大的六个区域。</translation>
    </message>
    <message>
      <source>The table ends in {last}, so it cannot be forecast to {end}; choose a year from {low} to {high}.</source>
      <translation>表格止于 {last} 年，无法预测至 {end} 年；请选择 {low} 至 {high} 之间的年份。</translation>
    </message>
    <message>
      <source>The table has too few counts for a backtest, so the bounds are those that hold elsewhere.</source>
      <translation>表中的人口数据过少，无法回测，因此区间采用其他地区的经验值。</translation>
    </message>
    <message>
      <source>The table has values of {fields} after its last population, in {year}, and they cannot steer this forecast; give the added people in SCENARIOS, or use dynamicregression, or leave out those rows.</source>
      <translation>表中最后的人口数据在 {year} 年，其后还有 {fields} 的值，但这些值无法影响此预测；请在 SCENARIOS 中给出新增人口，或改用 dynamicregression，或去掉这些行。</translation>
    </message>
    <message>
      <source>The table is too short to test all {horizon} years: from {year} on, expect larger errors, and the bounds are extrapolated.</source>
      <translation>表格过短，无法检验全部 {horizon} 年：从 {year} 年起误差预计更大，区间为外推所得。</translation>
    </message>
    <message>
      <source>The table shows boundary changes. To put its past on today's boundaries, give CHANGES these rows:</source>
      <translation>表中显示出边界变更的迹象。如需将历史数据换算到现行边界，请在 CHANGES 中提供以下各行：</translation>
    </message>
    <message>
      <source>The test RMSE is what chose the model, so expect its error on new years to be larger.</source>
      <translation>模型正是依据检验 RMSE 选出的，因此在新年份上的误差预计会更大。</translation>
    </message>
    <message>
      <source>The two tests disagree on {factors}: p is the R package's, which depends on where the target's zero lies, and p_shuffled does not.</source>
      <translation>两种检验对 {factors} 的结论不一致：p 与 R 包相同，取决于目标变量零点的位置，而 p_shuffled 与零点无关。</translation>
    </message>
    <message>
      <source>The value in {place} is negative; correct it or leave it empty.</source>
      <translation>{place}中的值为负数；请更正或留空。</translation>
    </message>
    <message>
      <source>The values of {fields} in {year} are not used, as that year has no population; see SCENARIOS.</source>
      <translation>{year} 年没有人口数据，因此未使用该年 {fields} 的值；参见 SCENARIOS。</translation>
    </message>
    <message>
      <source>The weight of {name} in CLASS_WEIGHTS must be 0 or more.</source>
      <translation>CLASS_WEIGHTS 中 {name} 的权重必须大于或等于 0。</translation>
    </message>
    <message>
      <source>The windows are "{text}"; give whole numbers from 2 to {most}, such as 3,4,5.</source>
      <translation>窗口为“{text}”；请填写 2 至 {most} 的整数，如 3,4,5。</translation>
    </message>
    <message>
      <source>The winners beside plain ARIMA</source>
      <translation>优胜模型与普通 ARIMA 对照</translation>
    </message>
    <message>
      <source>The year from which they live there. Unset or empty: every year.</source>
      <translation>开始入住的年份。未设置或为空时：所有年份。</translation>
    </message>
    <message>
      <source>The year in {place} is {value:g}; give all four digits.</source>
      <translation>{place}中的年份为 {value:g}；请写出完整的四位数字。</translation>
    </message>
    <message>
      <source>The zones lie so far apart that the raster would have {count:,} pixels; map them separately.</source>
      <translation>普查区相距过远，栅格将有 {count:,} 个像元；请分别制图。</translation>
    </message>
    <message>
      <source>The zones of the training grid.</source>
      <translation>训练格网对应的普查区。</translation>
    </message>
    <message>
      <source>The zones with their people in the merged-zone test (merged, and by_area for comparison), by whose error they are coloured, and the model's own sum (in-sample). Fields ending in _err are errors in people, and those in _re percentages.</source>
      <translation>普查区，含普查区合并检验中的人数（merged，以及用于对照的 by_area）和模型自身的合计值（sum，样本内），按该检验的误差着色。以 _err 结尾的字段是以人数计的误差，以 _re 结尾的是百分比。</translation>
    </message>
    <message>
      <source>The zones' counts leave no doubt about this.</source>
      <translation>此数可由普查区的人口数完全确定。</translation>
    </message>
    <message>
      <source>The {count} largest regions follow in full. The output tables hold the same for every region.</source>
      <translation>以下详列最大的 {count} 个区域。输出表格含所有区域的同样内容。</translation>
    </message>
    <message>
      <source>The {count} zones with no count are estimated from the others, at {people:,.0f} people in all.</source>
      <translation>{count} 个没有人口数的普查区已根据其他普查区估计，共 {people:,.0f} 人。</translation>
    </message>
    <message>
      <source>The {shown} largest of {total} are shown.</source>
      <translation>共 {total} 个，显示最大的 {shown} 个。</translation>
    </message>
    <message>
      <source>Their first year</source>
      <translation>新建住区的入住年份</translation>
    </message>
    <message>
      <source>Their people</source>
      <translation>新建住区的人数</translation>
    </message>
    <message>
      <source>Their total is as sure as the census.</source>
      <translation>其总人数与普查数据同样可靠。</translation>
    </message>
    <message>
      <source>There are no factors to learn from, so the map can do little more than spread by area.</source>
      <translation>没有可供学习的因子，因此地图与按面积分配相差无几。</translation>
    </message>
    <message>
      <source>There are no other variables to rank, so IMPORTANCE is empty; set VARIABLES.</source>
      <translation>没有其他变量可供排名，因此 IMPORTANCE 为空；请设置 VARIABLES。</translation>
    </message>
    <message>
      <source>There are no zones to compare, so the map follows what is generally true of these sources.</source>
      <translation>没有可供比较的普查区，因此地图依照这些数据源的一般规律。</translation>
    </message>
    <message>
      <source>There are too many cells to learn from all, so a sample of {count} zones is used.</source>
      <translation>单元过多，无法全部用于学习，因此抽样使用 {count} 个普查区。</translation>
    </message>
    <message>
      <source>There are {count} predictors; choose at most {most} in PREDICTORS.</source>
      <translation>共有 {count} 个预测变量；请在 PREDICTORS 中最多选择 {most} 个。</translation>
    </message>
    <message>
      <source>There is no file {file}; check its path.</source>
      <translation>文件 {file} 不存在；请检查路径。</translation>
    </message>
    <message>
      <source>There is no file {path}; check its path.</source>
      <translation>文件 {path} 不存在；请检查路径。</translation>
    </message>
    <message>
      <source>There is no forecasting model "{model}"; choose from: {models}.</source>
      <translation>没有名为“{model}”的预测模型；请选择以下之一：{models}。</translation>
    </message>
    <message>
      <source>There is no model {model}; choose one of: {models}.</source>
      <translation>没有模型 {model}；请选择以下之一：{models}。</translation>
    </message>
    <message>
      <source>These ages overlap others, or not every year has them, so they are no groups of their own: {ages}.</source>
      <translation>以下年龄与其他年龄重叠，或并非每年都有，因此不单独成组：{ages}。</translation>
    </message>
    <message>
      <source>These are flows, which add to each year's growth: {fields}.</source>
      <translation>以下变量是流量，计入每年的增长：{fields}。</translation>
    </message>
    <message>
      <source>These are the largest {count:,}; the forecast table has them all.</source>
      <translation>这里是最大的 {count:,} 个；完整结果见预测表。</translation>
    </message>
    <message>
      <source>These are the measures of a study of twelve regression methods in Guangzhou, so that results can be set beside it. R² is 1 for a perfect fit. RMSE and MABE are typical errors, and MAPE is the mean error in percent. They are about whole zones, and do not say how well people are placed within them.</source>
      <translation>这些指标来自一项在广州比较十二种回归方法的研究，便于与其结果对照。完全拟合时 R² 为 1。RMSE 和 MABE 表示典型误差，MAPE 是以百分比计的平均误差。它们针对整个普查区，不能说明区内人口分配得是否准确。</translation>
    </message>
    <message>
      <source>These columns belong to no series: {fields}.</source>
      <translation>以下列不属于任何序列：{fields}。</translation>
    </message>
    <message>
      <source>These controls contradict each other, so they cannot all be met: {controls}; correct or drop one.</source>
      <translation>以下控制总数相互矛盾，无法同时满足：{controls}；请更正或删除其一。</translation>
    </message>
    <message>
      <source>These fields of today's map are left out: {fields}.</source>
      <translation>已略去现状地图的以下字段：{fields}。</translation>
    </message>
    <message>
      <source>These have rows of their own, and are given as the sums of their regions: {regions}.</source>
      <translation>以下区域本身也有数据行，结果取其下各区域之和：{regions}。</translation>
    </message>
    <message>
      <source>These ids in layer {layer} match no region, and get no forecast: {ids}.</source>
      <translation>图层 {layer} 中的以下 ID 不匹配任何区域，没有预测结果：{ids}。</translation>
    </message>
    <message>
      <source>These old regions of CHANGES are not in the table: {regions}.</source>
      <translation>CHANGES 中的以下旧区域不在表中：{regions}。</translation>
    </message>
    <message>
      <source>These populations are passing blips, and do not shape the forecast: {cells}.</source>
      <translation>以下人口数只是短暂波动，不影响预测：{cells}。</translation>
    </message>
    <message>
      <source>These populations cannot be right beside the years around them, and are set aside: {cells}.</source>
      <translation>以下人口数与前后年份相比明显有误，已排除：{cells}。</translation>
    </message>
    <message>
      <source>These populations step to a new level, which is kept but not taken for growth: {cells}.</source>
      <translation>以下人口数跃变到新的水平，新水平予以保留，但不视为增长：{cells}。</translation>
    </message>
    <message>
      <source>These regions are too short for {model}, and get a simpler model: {regions}.</source>
      <translation>以下区域的序列对 {model} 而言过短，改用更简单的模型：{regions}。</translation>
    </message>
    <message>
      <source>These regions end as others gain their people, so they get no forecast of their own: {regions}.</source>
      <translation>以下区域已终止，其人口转入其他区域，因此不单独预测：{regions}。</translation>
    </message>
    <message>
      <source>These regions end before {year}, and are forecast from their own last year: {regions}.</source>
      <translation>以下区域的数据在 {year} 年之前结束，从各自的最后一年起预测：{regions}。</translation>
    </message>
    <message>
      <source>These regions have no parent: {regions}.</source>
      <translation>以下区域没有上级区域：{regions}。</translation>
    </message>
    <message>
      <source>These regions have no polygon in layer {layer}: {ids}.</source>
      <translation>以下区域在图层 {layer} 中没有多边形：{ids}。</translation>
    </message>
    <message>
      <source>These rows of {table} match no zone, so their people are not on the map: {rows}.</source>
      <translation>{table} 的以下各行不匹配任何普查区，其人口不在地图上：{rows}。</translation>
    </message>
    <message>
      <source>These years lie far from the others, and are set aside as mistyped: {cells}.</source>
      <translation>以下年份与其他年份相距过远，视为录入错误并已排除：{cells}。</translation>
    </message>
    <message>
      <source>These zones cannot tell {first} from {second}, so no model is named the best. For {first}:</source>
      <translation>这些普查区无法区分 {first} 和 {second} 的优劣，因此不评定最优模型。{first} 的结果：</translation>
    </message>
    <message>
      <source>These zones of {zones} have no row in {table}: {ids}.</source>
      <translation>{zones} 的以下普查区在 {table} 中没有对应的行：{ids}。</translation>
    </message>
    <message>
      <source>They age and have children. Without a field age, they come at the ages of movers.</source>
      <translation>这些人口会变老，也会生育。若没有字段 age，则按迁移人口的年龄构成加入。</translation>
    </message>
    <message>
      <source>They are not normal (Shapiro-Wilk p = {p:.3g}), so the intervals are approximate.</source>
      <translation>残差不服从正态分布（Shapiro-Wilk p = {p:.3g}），因此区间只是近似值。</translation>
    </message>
    <message>
      <source>They could be normal (Shapiro-Wilk p = {p:.3g}).</source>
      <translation>残差可能服从正态分布（Shapiro-Wilk p = {p:.3g}）。</translation>
    </message>
    <message>
      <source>This forecast has no map; give it boundaries.</source>
      <translation>此预测没有地图；请为其提供边界。</translation>
    </message>
    <message>
      <source>This needs the Python library {package}, which did not load ({error}); get it with Plugins &gt; PopDecomp &gt; Install Libraries, or with: python -m pip install --upgrade {package}</source>
      <translation>此操作需要 Python 库 {package}，但未能加载（{error}）；请通过“插件 &gt; PopDecomp &gt; 安装依赖库”获取，或运行：python -m pip install --upgrade {package}</translation>
    </message>
    <message>
      <source>This needs the Python library {package}, which did not load ({error}); in a terminal, run: {command}</source>
      <translation>此操作需要 Python 库 {package}，但未能加载（{error}）；请在终端中运行：{command}</translation>
    </message>
    <message>
      <source>This result has no map; run Compare models with the output Population by model.</source>
      <translation>此结果没有地图；请运行“比较模型”并输出“各模型的人口”。</translation>
    </message>
    <message>
      <source>This result has no rows. Temporary layers are not saved with a project.</source>
      <translation>此结果没有数据行。临时图层不会随工程保存。</translation>
    </message>
    <message>
      <source>Tick what shows where people live</source>
      <translation>勾选能反映人口分布的图层</translation>
    </message>
    <message>
      <source>Tile size</source>
      <translation>分块大小</translation>
    </message>
    <message>
      <source>Title of the report</source>
      <translation>报告标题</translation>
    </message>
    <message>
      <source>To</source>
      <translation>上限</translation>
    </message>
    <message>
      <source>To see or change its steps, right-click it in the toolbox and choose Edit a Copy of the Model.</source>
      <translation>如需查看或修改其步骤，请在工具箱中右键点击它并选择“编辑模型副本”。</translation>
    </message>
    <message>
      <source>Too few values differ to form strata, so q is 0: {factors}.</source>
      <translation>不同的值过少，无法分层，因此 q 为 0：{factors}。</translation>
    </message>
    <message>
      <source>Too old</source>
      <translation>版本过旧</translation>
    </message>
    <message>
      <source>Took the counts of {year}, the latest year in {table}.</source>
      <translation>已采用 {year} 年的人口数，即 {table} 中最新的年份。</translation>
    </message>
    <message>
      <source>Totals</source>
      <translation>合计表</translation>
    </message>
    <message>
      <source>Training RMSE</source>
      <translation>训练 RMSE</translation>
    </message>
    <message>
      <source>Training grid</source>
      <translation>训练格网</translation>
    </message>
    <message>
      <source>Training zones</source>
      <translation>训练普查区</translation>
    </message>
    <message>
      <source>True count</source>
      <translation>真实人数</translation>
    </message>
    <message>
      <source>Turns a statistics office's table into one with a row for each region and year.

Give it the file as it was published. It finds the table among titles and footnotes, with the years down the side or across the top, reads thousands separators, flags and marks for missing values, and keeps the total where rows are split by sex or age.

The log says what was inferred and which option overrides it. Where the file could mean two things, the run stops and names the option that settles it.</source>
      <translation>将统计部门的表格转换为每个区域每年一行的表格。

直接提供发布时的原始文件即可。它能从标题和脚注之间找出表格，年份纵排或横排均可；能识别千位分隔符、标注和缺失值符号；各行按性别或年龄细分时保留合计。

日志会说明推断了什么，以及可用哪个选项更改。文件有歧义时，运行会停止，并指出应设置的选项。</translation>
    </message>
    <message>
      <source>Turns census zones and open data into people per cell, in one step.

Give the zones, their population and whatever you have of the rest. An OpenStreetMap download is enough, and buildings help most. Class and height fields are found. Every zone keeps its total, and the log says how sure the map is. Advanced has more sources, such as points, night lights and land cover.

For a whole country, skip the layer output and write the raster. For a batch of districts, set the cell size and the CRS, so that their grids line up.</source>
      <translation>一步将普查区和开放数据转换为每个格网单元的人数。

请提供普查区、其人口及手头的其他数据。一份 OpenStreetMap 下载文件就已足够，其中建筑物最有帮助。类别字段和高度字段会自动查找。各普查区的总数保持不变，日志会说明地图的可靠程度。“高级参数”中还有更多数据源，如点、夜间灯光和土地覆盖。

处理整个国家时，请跳过图层输出，改为输出栅格。批量处理多个行政区时，请设置单元大小和 CRS，使各格网对齐。</translation>
    </message>
    <message>
      <source>Two outputs, {first} and {second}, would both write to {path}; give each its own file.</source>
      <translation>{first} 和 {second} 两个输出都会写入 {path}；请分别指定文件。</translation>
    </message>
    <message>
      <source>Type to search, or select a region on the map.</source>
      <translation>输入文字搜索，或在地图上选择区域。</translation>
    </message>
    <message>
      <source>Unrescaled sums, in-sample</source>
      <translation>未缩放的合计值（样本内）</translation>
    </message>
    <message>
      <source>Unset: a plain one that says what the report holds.</source>
      <translation>未设置时：使用说明报告内容的简单标题。</translation>
    </message>
    <message>
      <source>Unset: all that are installed. {models}</source>
      <translation>未设置时：所有已安装的模型。{models}</translation>
    </message>
    <message>
      <source>Unset: all whose libraries are installed, but proportional.</source>
      <translation>未设置时：除 proportional 外所有已安装依赖库的模型。</translation>
    </message>
    <message>
      <source>Unset: every numeric field but ids, coordinates and the results of an earlier run.</source>
      <translation>未设置时：除 ID、坐标和先前运行结果外的所有数值字段。</translation>
    </message>
    <message>
      <source>Unset: it is found, and the log names it; - for none.</source>
      <translation>未设置时：自动查找，并在日志中注明；填 - 表示不使用。</translation>
    </message>
    <message>
      <source>Unset: it suits the zones, and is 100 for most towns. For a batch's grids to line up, set this and CRS, or a template. At most {vector:,} cells as a layer and {raster:,} as a raster.</source>
      <translation>未设置时：根据普查区选定，多数城镇为 100。要使批处理的格网对齐，请设置此项和 CRS，或设置模板。图层最多 {vector:,} 个单元，栅格最多 {raster:,} 个。</translation>
    </message>
    <message>
      <source>Unset: none is used.</source>
      <translation>未设置时：不使用。</translation>
    </message>
    <message>
      <source>Unset: population.</source>
      <translation>未设置时：population。</translation>
    </message>
    <message>
      <source>Unset: the field with the same name as the population field.</source>
      <translation>未设置时：与人口字段同名的字段。</translation>
    </message>
    <message>
      <source>Upper 80%</source>
      <translation>80% 上限</translation>
    </message>
    <message>
      <source>Upper 80% bound of the people counted once</source>
      <translation>人数（每人只计一次）的 80% 上限</translation>
    </message>
    <message>
      <source>Upper 80% bound of the sum</source>
      <translation>总和的 80% 上限</translation>
    </message>
    <message>
      <source>Upper 95%</source>
      <translation>95% 上限</translation>
    </message>
    <message>
      <source>Use This Model…</source>
      <translation>使用此模型…</translation>
    </message>
    <message>
      <source>Use as</source>
      <translation>用作</translation>
    </message>
    <message>
      <source>Used</source>
      <translation>选用</translation>
    </message>
    <message>
      <source>Variable</source>
      <translation>变量</translation>
    </message>
    <message>
      <source>Variable importance</source>
      <translation>变量重要性</translation>
    </message>
    <message>
      <source>Water, runways and the like. A zone that is wholly excluded still keeps its people.</source>
      <translation>水体、跑道等。被完全排除的普查区仍保留其人口。</translation>
    </message>
    <message>
      <source>Weaker than either alone</source>
      <translation>非线性减弱：弱于任一单个因子</translation>
    </message>
    <message>
      <source>Weight of each point</source>
      <translation>点的权重</translation>
    </message>
    <message>
      <source>Weights of classes</source>
      <translation>类别权重</translation>
    </message>
    <message>
      <source>What guided the map</source>
      <translation>影响分布的因素</translation>
    </message>
    <message>
      <source>What is generally true, corrected by the zones</source>
      <translation>一般规律，经普查区修正</translation>
    </message>
    <message>
      <source>What stands between a text file's cells.</source>
      <translation>文本文件中分隔单元格的字符。</translation>
    </message>
    <message>
      <source>What to check in the inputs</source>
      <translation>输入数据中需要检查的地方</translation>
    </message>
    <message>
      <source>Where no scenario gives them, these are forecast, and their error is in the intervals: {fields}.</source>
      <translation>以下变量在情景未给出时取预测值，其误差已计入区间：{fields}。</translation>
    </message>
    <message>
      <source>Where nobody lives</source>
      <translation>无人居住的范围</translation>
    </message>
    <message>
      <source>Where people live: {layer}</source>
      <translation>人口分布：{layer}</translation>
    </message>
    <message>
      <source>Where people will live in {year}: {layer}</source>
      <translation>{year} 年的人口分布：{layer}</translation>
    </message>
    <message>
      <source>Which of the forecast's scenarios to map. Unset: baseline.</source>
      <translation>要对预测中的哪个情景制图。未设置时：baseline。</translation>
    </message>
    <message>
      <source>Whole OSM file</source>
      <translation>整个 OSM 文件</translation>
    </message>
    <message>
      <source>Whole people</source>
      <translation>人数取整</translation>
    </message>
    <message>
      <source>Whole pyramid</source>
      <translation>整个金字塔</translation>
    </message>
    <message>
      <source>Why it failed</source>
      <translation>失败原因</translation>
    </message>
    <message>
      <source>Window</source>
      <translation>窗口</translation>
    </message>
    <message>
      <source>Windows</source>
      <translation>窗口</translation>
    </message>
    <message>
      <source>Winners</source>
      <translation>优胜模型</translation>
    </message>
    <message>
      <source>With Hamilton-Perry they were {error:.1f}%.</source>
      <translation>用 Hamilton-Perry 法时为 {error:.1f}%。</translation>
    </message>
    <message>
      <source>With a class in the field category.</source>
      <translation>类别在字段 category 中。</translation>
    </message>
    <message>
      <source>With a name.</source>
      <translation>含名称。</translation>
    </message>
    <message>
      <source>With floors.</source>
      <translation>含层数。</translation>
    </message>
    <message>
      <source>With nothing ticked, people are spread evenly over each zone. Buildings help most, and an OpenStreetMap download has them.</source>
      <translation>若不勾选任何图层，人口将在各普查区内均匀分配。建筑物最有帮助，可从 OpenStreetMap 下载文件中获得。</translation>
    </message>
    <message>
      <source>With point, 1,234 is over a thousand; with comma, 1.234 is.</source>
      <translation>选 point 时，1,234 表示一千多；选 comma 时，1.234 表示一千多。</translation>
    </message>
    <message>
      <source>With so many zones and factors, KNN tried only the Euclidean distance.</source>
      <translation>由于普查区和因子很多，KNN 只尝试了欧氏距离。</translation>
    </message>
    <message>
      <source>With the fields sex and age, a row is the total of that sex and those ages.</source>
      <translation>若有字段 sex 和 age，则每行是该性别、该年龄段的总数。</translation>
    </message>
    <message>
      <source>With the forecast</source>
      <translation>加入预测后</translation>
    </message>
    <message>
      <source>With the forecast of {model}</source>
      <translation>加入 {model} 的预测后</translation>
    </message>
    <message>
      <source>With zone_id and population.</source>
      <translation>含 zone_id 和 population。</translation>
    </message>
    <message>
      <source>Within</source>
      <translation>距离</translation>
    </message>
    <message>
      <source>Within ±30%</source>
      <translation>±30% 以内</translation>
    </message>
    <message>
      <source>Without this measure: {models}.</source>
      <translation>无此指标：{models}。</translation>
    </message>
    <message>
      <source>Women</source>
      <translation>女性</translation>
    </message>
    <message>
      <source>Year</source>
      <translation>年份</translation>
    </message>
    <message>
      <source>Year field</source>
      <translation>年份字段</translation>
    </message>
    <message>
      <source>Years</source>
      <translation>年份</translation>
    </message>
    <message>
      <source>Years after the table's last. A region that ends earlier is forecast from its own last year on.</source>
      <translation>表格最后一年之后的年数。较早结束的区域从其自身的最后一年起预测。</translation>
    </message>
    <message>
      <source>Years ahead</source>
      <translation>提前年数</translation>
    </message>
    <message>
      <source>Years are in the field {field} (YEAR_FIELD).</source>
      <translation>年份位于字段 {field}（YEAR_FIELD）。</translation>
    </message>
    <message>
      <source>Years before {year} are left out, since many of them are missing.</source>
      <translation>{year} 年之前的年份缺失较多，已略去。</translation>
    </message>
    <message>
      <source>Years head the sections of the table.</source>
      <translation>年份是表格各节的标题。</translation>
    </message>
    <message>
      <source>Years or dates. Unset: the field called year, or else the one that holds years, or else the headings.</source>
      <translation>年份或日期。未设置时：名为 year 的字段，否则为含年份的字段，再否则为表头。</translation>
    </message>
    <message>
      <source>Years run across the columns (LAYOUT): {fields}.</source>
      <translation>年份按列横排（LAYOUT）：{fields}。</translation>
    </message>
    <message>
      <source>Years to forecast</source>
      <translation>预测年数</translation>
    </message>
    <message>
      <source>Your weights are used: {weights}.</source>
      <translation>已使用您的权重：{weights}。</translation>
    </message>
    <message>
      <source>Zone</source>
      <translation>普查区</translation>
    </message>
    <message>
      <source>Zone density in people per km², with each zone held out: ten folds for the twelve regression methods, whose settings were chosen on the same folds, and {folds} for the others.</source>
      <translation>依次留出各普查区所得的普查区密度（人/km²）：十二种回归方法用十折，其设置也在相同的折上选出；其他模型用 {folds} 折。</translation>
    </message>
    <message>
      <source>Zone density, in-sample: of the zones that the model learned from, which flatters it.</source>
      <translation>普查区密度（样本内）：针对模型学习过的普查区，因而偏乐观。</translation>
    </message>
    <message>
      <source>Zone errors</source>
      <translation>普查区误差</translation>
    </message>
    <message>
      <source>Zone id field</source>
      <translation>普查区 ID 字段</translation>
    </message>
    <message>
      <source>Zone {zones} has no forecast for {year}, so its cells are NULL.</source>
      <translation>普查区 {zones} 没有 {year} 年的预测，因此其单元为 NULL。</translation>
    </message>
    <message>
      <source>Zone {zones} has no weight anywhere, or is wholly excluded, so its people are spread by area.</source>
      <translation>普查区 {zones} 各处均无权重或被完全排除，因此其人口按面积分配。</translation>
    </message>
    <message>
      <source>Zone {zones} is on several rows of {layer} that repeat its count, so its people would be counted twice; dissolve the layer by {field}, or set ZONE_ID_FIELD if each row has its own count.</source>
      <translation>普查区 {zones} 在 {layer} 中占多行，且各行重复填写了其人数，人口会被重复计算；请按 {field} 融合图层；若每行各有自己的人数，请设置 ZONE_ID_FIELD。</translation>
    </message>
    <message>
      <source>Zone {zones} is on several rows of {layer}, so its people could be counted twice; dissolve the layer by {field}, or use an id that differs if each row has its own count.</source>
      <translation>普查区 {zones} 在 {layer} 中占多行，其人口可能被重复计算；请按 {field} 融合图层；若每行各有自己的人数，请使用互不相同的 ID。</translation>
    </message>
    <message>
      <source>Zone {zones} of {layer} has no usable polygon, and is left out.</source>
      <translation>{layer} 的普查区 {zones} 没有可用的多边形，已略去。</translation>
    </message>
    <message>
      <source>Zone {zones} of {layer} has people but no usable polygon; draw it or remove the row.</source>
      <translation>{layer} 的普查区 {zones} 有人口但没有可用的多边形；请绘制多边形或删除该行。</translation>
    </message>
    <message>
      <source>Zone {zones} overlaps another; each one's people are placed once.</source>
      <translation>普查区 {zones} 与其他普查区重叠；各区的人口只分配一次。</translation>
    </message>
    <message>
      <source>Zones</source>
      <translation>普查区</translation>
    </message>
    <message>
      <source>Zones by relative error of their sums, %</source>
      <translation>按合计值相对误差分级的普查区占比，%</translation>
    </message>
    <message>
      <source>Zones by relative error, in-sample, %</source>
      <translation>按相对误差分级的普查区占比（样本内），%</translation>
    </message>
    <message>
      <source>Zones whose sum is within ±30%, %</source>
      <translation>合计值误差在 ±30% 以内的普查区，%</translation>
    </message>
    <message>
      <source>Zones {zones} differ only by leading zeros and match one region; make their ids those of the forecast.</source>
      <translation>普查区 {zones} 仅前导零不同，且匹配同一区域；请使其 ID 与预测结果一致。</translation>
    </message>
    <message>
      <source>a blend of pooled growth models, weighted by backtest</source>
      <translation>多区域共同拟合的增长模型的组合，按回测加权</translation>
    </message>
    <message>
      <source>a recurrent neural network on a window of years</source>
      <translation>基于年份窗口的循环神经网络</translation>
    </message>
    <message>
      <source>a region's mean error in backtests, {ahead} years ahead</source>
      <translation>回测中各区域提前 {ahead} 年的平均误差</translation>
    </message>
    <message>
      <source>addresses</source>
      <translation>地址</translation>
    </message>
    <message>
      <source>aged {band}</source>
      <translation>{band} 岁人口</translation>
    </message>
    <message>
      <source>all zones have the same density</source>
      <translation>所有普查区的密度相同</translation>
    </message>
    <message>
      <source>areas</source>
      <translation>统计范围</translation>
    </message>
    <message>
      <source>areas counted</source>
      <translation>个范围已统计</translation>
    </message>
    <message>
      <source>arima, arimax, regression, predictors, scenario, equation, residuals, forecast, aic</source>
      <translation>arima, arimax, regression, predictors, scenario, equation, residuals, forecast, aic, 回归, 预测变量, 情景, 方程, 残差, 预测</translation>
    </message>
    <message>
      <source>bare or vacant land</source>
      <translation>裸地或空地</translation>
    </message>
    <message>
      <source>boosted trees on a window of years</source>
      <translation>基于年份窗口的提升树</translation>
    </message>
    <message>
      <source>boundaries</source>
      <translation>边界</translation>
    </message>
    <message>
      <source>buildings</source>
      <translation>建筑物</translation>
    </message>
    <message>
      <source>built-up land</source>
      <translation>建设用地</translation>
    </message>
    <message>
      <source>cohorts carried forward, with ratios learnt across regions and years</source>
      <translation>按队列向前推算，比率从各区域和各年份中学习</translation>
    </message>
    <message>
      <source>covariates, zonal statistics, count points, line density, coverage, land use, buildings</source>
      <translation>covariates, zonal statistics, count points, line density, coverage, land use, buildings, 协变量, 分区统计, 点计数, 线密度, 覆盖率, 土地利用, 建筑物</translation>
    </message>
    <message>
      <source>dasymetric, disaggregate, downscale, census, regression</source>
      <translation>dasymetric, disaggregate, downscale, census, regression, 分区密度制图, 分解, 降尺度, 普查, 回归</translation>
    </message>
    <message>
      <source>dasymetric, gridded population, disaggregate, downscale, census, where people live</source>
      <translation>dasymetric, gridded population, disaggregate, downscale, census, where people live, 分区密度制图, 格网人口, 分解, 降尺度, 普查, 人口分布</translation>
    </message>
    <message>
      <source>dormitories and care homes</source>
      <translation>宿舍和养老院</translation>
    </message>
    <message>
      <source>en</source>
      <translation>zh-CN</translation>
    </message>
    <message>
      <source>exact</source>
      <translation>准确</translation>
    </message>
    <message>
      <source>example, model, modeler, chain</source>
      <translation>example, model, modeler, chain, 示例, 模型, 模型构建器, 流程</translation>
    </message>
    <message>
      <source>expected in the wrong cell</source>
      <translation>预计分到错误的单元</translation>
    </message>
    <message>
      <source>farm buildings</source>
      <translation>农用建筑</translation>
    </message>
    <message>
      <source>farmland</source>
      <translation>农田</translation>
    </message>
    <message>
      <source>feet</source>
      <translation>英尺</translation>
    </message>
    <message>
      <source>field {field} of feature {row} in {layer}</source>
      <translation>{layer} 中要素 {row} 的字段 {field}</translation>
    </message>
    <message>
      <source>field {field} of layer {layer}</source>
      <translation>图层 {layer} 的字段 {field}</translation>
    </message>
    <message>
      <source>field {field} of zone {zone} of {layer}</source>
      <translation>{layer} 中普查区 {zone} 的字段 {field}</translation>
    </message>
    <message>
      <source>field {field} of {table}, row {row}</source>
      <translation>{table} 第 {row} 行的字段 {field}</translation>
    </message>
    <message>
      <source>field {field} of {table}, row {row} ({labels})</source>
      <translation>{table} 第 {row} 行（{labels}）的字段 {field}</translation>
    </message>
    <message>
      <source>fishnet, cells, squares, lattice</source>
      <translation>fishnet, cells, squares, lattice, 渔网, 单元, 方格, 网格</translation>
    </message>
    <message>
      <source>fixed</source>
      <translation>已固定</translation>
    </message>
    <message>
      <source>flats</source>
      <translation>公寓楼</translation>
    </message>
    <message>
      <source>floors</source>
      <translation>层</translation>
    </message>
    <message>
      <source>food and drink</source>
      <translation>餐饮</translation>
    </message>
    <message>
      <source>forecast, compare, backtest, error, mape, window, lstm, xgboost, importance</source>
      <translation>forecast, compare, backtest, error, mape, window, lstm, xgboost, importance, 预测, 比较, 回测, 误差, 窗口, 重要性</translation>
    </message>
    <message>
      <source>forecast, projection, age, sex, cohort, pyramid, school, elderly, hamilton-perry</source>
      <translation>forecast, projection, age, sex, cohort, pyramid, school, elderly, hamilton-perry, 预测, 推算, 年龄, 性别, 队列, 人口金字塔, 学龄, 老年</translation>
    </message>
    <message>
      <source>forecast, projection, population, time series, trend, arima, lstm, xgboost, interval</source>
      <translation>forecast, projection, population, time series, trend, arima, lstm, xgboost, interval, 预测, 推算, 人口, 时间序列, 趋势, 区间</translation>
    </message>
    <message>
      <source>forest</source>
      <translation>林地</translation>
    </message>
    <message>
      <source>geodetector, feature selection, q statistic, covariates</source>
      <translation>geodetector, feature selection, q statistic, covariates, 地理探测器, 特征选择, q 统计量, 协变量</translation>
    </message>
    <message>
      <source>geodetector, q statistic, stratified heterogeneity, factor, interaction, risk, ecological</source>
      <translation>geodetector, q statistic, stratified heterogeneity, factor, interaction, risk, ecological, 地理探测器, q 统计量, 空间分异性, 因子, 交互作用, 风险, 生态</translation>
    </message>
    <message>
      <source>grass and scrub</source>
      <translation>草地和灌丛</translation>
    </message>
    <message>
      <source>grid</source>
      <translation>格网</translation>
    </message>
    <message>
      <source>health care</source>
      <translation>医疗卫生</translation>
    </message>
    <message>
      <source>high values of {name}</source>
      <translation>{name} 的高值区</translation>
    </message>
    <message>
      <source>homes</source>
      <translation>住宅</translation>
    </message>
    <message>
      <source>homes at high density</source>
      <translation>高密度住宅</translation>
    </message>
    <message>
      <source>homes at low density</source>
      <translation>低密度住宅</translation>
    </message>
    <message>
      <source>homes mixed with other uses</source>
      <translation>混合用途住宅</translation>
    </message>
    <message>
      <source>hotels</source>
      <translation>酒店</translation>
    </message>
    <message>
      <source>houses</source>
      <translation>独户住宅</translation>
    </message>
    <message>
      <source>import,open,statistics,office,census,csv,excel,spreadsheet,wide,long,tidy,unpivot</source>
      <translation>import,open,statistics,office,census,csv,excel,spreadsheet,wide,long,tidy,unpivot,导入,打开,统计,统计局,普查,电子表格,宽表,长表,整理,逆透视</translation>
    </message>
    <message>
      <source>in row {row}</source>
      <translation>第 {row} 行</translation>
    </message>
    <message>
      <source>industry</source>
      <translation>工业</translation>
    </message>
    <message>
      <source>is first of {count} models, but not clearly</source>
      <translation>在 {count} 个模型中排名第一，但优势不明显</translation>
    </message>
    <message>
      <source>is the 80% range</source>
      <translation>为 80% 区间</translation>
    </message>
    <message>
      <source>is the best of {count} models</source>
      <translation>在 {count} 个模型中最优</translation>
    </message>
    <message>
      <source>it needs at least {fewest} zones</source>
      <translation>至少需要 {fewest} 个普查区</translation>
    </message>
    <message>
      <source>land use</source>
      <translation>土地利用</translation>
    </message>
    <message>
      <source>layer</source>
      <translation>图层</translation>
    </message>
    <message>
      <source>learnt from the zones</source>
      <translation>从普查区学习</translation>
    </message>
    <message>
      <source>leisure</source>
      <translation>休闲娱乐</translation>
    </message>
    <message>
      <source>linear regression on a window of years</source>
      <translation>基于年份窗口的线性回归</translation>
    </message>
    <message>
      <source>lines</source>
      <translation>线</translation>
    </message>
    <message>
      <source>long: a row for each region and year. years_across: a column for each year. regions_across: a row for each year and a column for each region.</source>
      <translation>long：每个区域每年一行。years_across：每年一列。regions_across：每年一行，每个区域一列。</translation>
    </message>
    <message>
      <source>main roads</source>
      <translation>主干道</translation>
    </message>
    <message>
      <source>metres</source>
      <translation>米</translation>
    </message>
    <message>
      <source>motorways</source>
      <translation>高速公路</translation>
    </message>
    <message>
      <source>night lights</source>
      <translation>夜间灯光</translation>
    </message>
    <message>
      <source>no</source>
      <translation>否</translation>
    </message>
    <message>
      <source>no count</source>
      <translation>无人口数</translation>
    </message>
    <message>
      <source>no data</source>
      <translation>无数据</translation>
    </message>
    <message>
      <source>no factor differs between the zones</source>
      <translation>各因子在普查区之间均无差异</translation>
    </message>
    <message>
      <source>no worker is left</source>
      <translation>已没有可用的工作节点</translation>
    </message>
    <message>
      <source>of no known class</source>
      <translation>类别未知</translation>
    </message>
    <message>
      <source>offices</source>
      <translation>办公场所</translation>
    </message>
    <message>
      <source>on so few zones it predicts no better than their mean</source>
      <translation>普查区太少，其预测并不优于均值</translation>
    </message>
    <message>
      <source>over +30%</source>
      <translation>高于 +30%</translation>
    </message>
    <message>
      <source>over {low:,.0f}</source>
      <translation>高于 {low:,.0f}</translation>
    </message>
    <message>
      <source>p,1,q with p and q up to 2, such as 2,1,0. Unset: the best by AIC.</source>
      <translation>格式为 p,1,q，p 和 q 最大为 2，如 2,1,0。未设置时：AIC 最优者。</translation>
    </message>
    <message>
      <source>p-value</source>
      <translation>p 值</translation>
    </message>
    <message>
      <source>parks</source>
      <translation>公园</translation>
    </message>
    <message>
      <source>paths</source>
      <translation>小径</translation>
    </message>
    <message>
      <source>people in {region} in {end}</source>
      <translation>{region} 在 {end} 年的人口</translation>
    </message>
    <message>
      <source>people in {region} in {year}</source>
      <translation>{region} 在 {year} 年的人口</translation>
    </message>
    <message>
      <source>people in {year}</source>
      <translation>{year} 年的人口</translation>
    </message>
    <message>
      <source>people on the map</source>
      <translation>地图上的人口</translation>
    </message>
    <message>
      <source>people where {hazard} is {label}</source>
      <translation>{hazard} 为 {label} 处的人口</translation>
    </message>
    <message>
      <source>people, each counted once</source>
      <translation>人（每人只计一次）</translation>
    </message>
    <message>
      <source>pip finds these libraries installed, but their files are gone; reinstall QGIS.</source>
      <translation>pip 认为这些库已安装，但其文件已丢失；请重新安装 QGIS。</translation>
    </message>
    <message>
      <source>places of worship</source>
      <translation>宗教场所</translation>
    </message>
    <message>
      <source>points</source>
      <translation>点</translation>
    </message>
    <message>
      <source>polygons</source>
      <translation>多边形</translation>
    </message>
    <message>
      <source>projection, future, forecast, grid, scenario, temporal</source>
      <translation>projection, future, forecast, grid, scenario, temporal, 推算, 未来, 预测, 格网, 情景, 时态</translation>
    </message>
    <message>
      <source>public services</source>
      <translation>公共服务设施</translation>
    </message>
    <message>
      <source>q of each pair of factors</source>
      <translation>每对因子的 q 值</translation>
    </message>
    <message>
      <source>railways</source>
      <translation>铁路</translation>
    </message>
    <message>
      <source>roads</source>
      <translation>道路</translation>
    </message>
    <message>
      <source>sample, example, synthetic, tutorial</source>
      <translation>sample, example, synthetic, tutorial, 样例, 示例, 合成, 教程</translation>
    </message>
    <message>
      <source>schools</source>
      <translation>学校</translation>
    </message>
    <message>
      <source>service roads</source>
      <translation>内部道路</translation>
    </message>
    <message>
      <source>settlement</source>
      <translation>聚居区</translation>
    </message>
    <message>
      <source>sheds and garages</source>
      <translation>棚屋和车库</translation>
    </message>
    <message>
      <source>shops</source>
      <translation>商店</translation>
    </message>
    <message>
      <source>shops and offices</source>
      <translation>商业和办公</translation>
    </message>
    <message>
      <source>since {year}</source>
      <translation>与 {year} 年相比</translation>
    </message>
    <message>
      <source>stops and stations</source>
      <translation>车站和站点</translation>
    </message>
    <message>
      <source>streets</source>
      <translation>街道</translation>
    </message>
    <message>
      <source>the census</source>
      <translation>普查</translation>
    </message>
    <message>
      <source>the forecast</source>
      <translation>预测结果</translation>
    </message>
    <message>
      <source>the last ten years' change, carried on</source>
      <translation>延续最近十年的变化</translation>
    </message>
    <message>
      <source>the map</source>
      <translation>地图</translation>
    </message>
    <message>
      <source>the table</source>
      <translation>表格</translation>
    </message>
    <message>
      <source>the textbook method, which repeats each cohort's change over the last five years</source>
      <translation>教科书方法，沿用各队列最近五年的变化</translation>
    </message>
    <message>
      <source>tracks</source>
      <translation>田间和林间道路</translation>
    </message>
    <message>
      <source>training grid</source>
      <translation>训练格网</translation>
    </message>
    <message>
      <source>training zones</source>
      <translation>训练普查区</translation>
    </message>
    <message>
      <source>transport</source>
      <translation>交通设施</translation>
    </message>
    <message>
      <source>under -30%</source>
      <translation>低于 -30%</translation>
    </message>
    <message>
      <source>under {high:,.0f}</source>
      <translation>低于 {high:,.0f}</translation>
    </message>
    <message>
      <source>under {high:g}</source>
      <translation>低于 {high:g}</translation>
    </message>
    <message>
      <source>under {high}</source>
      <translation>低于 {high}</translation>
    </message>
    <message>
      <source>utilities and street furniture</source>
      <translation>市政设施和街道设施</translation>
    </message>
    <message>
      <source>validation, accuracy, ranking, regression, cross-validation</source>
      <translation>validation, accuracy, ranking, regression, cross-validation, 验证, 精度, 排名, 回归, 交叉验证</translation>
    </message>
    <message>
      <source>villages and towns</source>
      <translation>村庄和城镇</translation>
    </message>
    <message>
      <source>water</source>
      <translation>水体</translation>
    </message>
    <message>
      <source>waterways</source>
      <translation>水道</translation>
    </message>
    <message>
      <source>wetland</source>
      <translation>湿地</translation>
    </message>
    <message>
      <source>within ±30%</source>
      <translation>±30% 以内</translation>
    </message>
    <message>
      <source>yes</source>
      <translation>是</translation>
    </message>
    <message>
      <source>zonal statistics, sum, people within, catchment, buffer, exposure, flood, new boundaries, validate</source>
      <translation>zonal statistics, sum, people within, catchment, buffer, exposure, flood, new boundaries, validate, 分区统计, 求和, 范围内人口, 服务区, 缓冲区, 暴露, 洪涝, 新边界, 验证</translation>
    </message>
    <message>
      <source>zones</source>
      <translation>普查区</translation>
    </message>
    <message>
      <source>zones, in cells of {size}</source>
      <translation>个普查区，单元大小为 {size}</translation>
    </message>
    <message>
      <source>{algorithm}: {layer}</source>
      <translation>{algorithm}：{layer}</translation>
    </message>
    <message>
      <source>{classes}, no heights</source>
      <translation>{classes}，无高度</translation>
    </message>
    <message>
      <source>{classes}, with heights</source>
      <translation>{classes}，含高度</translation>
    </message>
    <message>
      <source>{count:,.0f} people</source>
      <translation>{count:,.0f} 人</translation>
    </message>
    <message>
      <source>{count:,} buildings are too many for BY_BUILDING; count a district's at a time with summarise.</source>
      <translation>{count:,} 栋建筑物对 BY_BUILDING 而言过多；请用 summarise 逐个行政区统计。</translation>
    </message>
    <message>
      <source>{count:,} populations are empty or marked as missing.</source>
      <translation>{count:,} 个人口值为空或被标记为缺失。</translation>
    </message>
    <message>
      <source>{count} age groups, from {first} to {last}.</source>
      <translation>共 {count} 个年龄组，从 {first} 到 {last}。</translation>
    </message>
    <message>
      <source>{count} more notes are in SUMMARY.</source>
      <translation>另有 {count} 条说明见 SUMMARY。</translation>
    </message>
    <message>
      <source>{count} rows of SCENARIOS come after {last} and change nothing; lengthen the forecast for them.</source>
      <translation>SCENARIOS 中有 {count} 行晚于 {last} 年，不起作用；如需使用，请延长预测期。</translation>
    </message>
    <message>
      <source>{estimate:,.0f} (80% sure: {lower_80:,.0f} to {upper_80:,.0f})</source>
      <translation>{estimate:,.0f}（80% 区间：{lower_80:,.0f} 至 {upper_80:,.0f}）</translation>
    </message>
    <message>
      <source>{fields} of {layer} cannot be added up, as bounds and densities are not people; choose the map's own counts, whose sums get their own bounds.</source>
      <translation>{layer} 的 {fields} 不能加总，因为区间和密度不是人数；请选择地图自身的人数字段，其总和会另有区间。</translation>
    </message>
    <message>
      <source>{field} has no value in any year.</source>
      <translation>{field} 在所有年份都没有值。</translation>
    </message>
    <message>
      <source>{field} has no values, and so no forecast, in: {regions}.</source>
      <translation>{field} 在以下区域没有值，因而没有预测：{regions}。</translation>
    </message>
    <message>
      <source>{field} is filled in for {years}.</source>
      <translation>已填补 {field} 在 {years} 年的值。</translation>
    </message>
    <message>
      <source>{field} is the population, which cannot predict itself; take it out of the predictors.</source>
      <translation>{field} 是人口字段，不能用来预测自身；请将其从预测变量中移除。</translation>
    </message>
    <message>
      <source>{file} could not be written; choose another folder.</source>
      <translation>无法写入 {file}；请另选文件夹。</translation>
    </message>
    <message>
      <source>{file} has a quotation mark that is never closed, or is no table; correct it in a text editor.</source>
      <translation>{file} 含有未闭合的引号，或不是表格；请在文本编辑器中更正。</translation>
    </message>
    <message>
      <source>{file} has more than {most:,} cells; export only the regions and groups that you need.</source>
      <translation>{file} 的单元格超过 {most:,} 个；请只导出所需的区域和分组。</translation>
    </message>
    <message>
      <source>{file} has no sheet {sheet}; set SHEET to one of: {sheets}.</source>
      <translation>{file} 没有工作表 {sheet}；请将 SHEET 设为以下之一：{sheets}。</translation>
    </message>
    <message>
      <source>{file} holds more than {most} MB; export only the regions and groups that you need.</source>
      <translation>{file} 的内容超过 {most} MB；请只导出所需的区域和分组。</translation>
    </message>
    <message>
      <source>{file} is an archive or a workbook; unpack it, or end its name in .xlsx or .ods.</source>
      <translation>{file} 是压缩包或工作簿；请解压，或将扩展名改为 .xlsx 或 .ods。</translation>
    </message>
    <message>
      <source>{file} is not text in the encoding {encoding}; save it as CSV in UTF-8, or set the layer's encoding, or ENCODING in readseries.</source>
      <translation>{file} 不是 {encoding} 编码的文本；请另存为 UTF-8 编码的 CSV，或设置图层的编码，或在 readseries 中设置 ENCODING。</translation>
    </message>
    <message>
      <source>{folder} could not be written: {cause}</source>
      <translation>无法写入 {folder}：{cause}</translation>
    </message>
    <message>
      <source>{found} is older than {least}</source>
      <translation>{found} 低于所需版本 {least}</translation>
    </message>
    <message>
      <source>{known} of {count} classes understood</source>
      <translation>已识别 {count} 个类别中的 {known} 个</translation>
    </message>
    <message>
      <source>{layer} (selected or filtered features)</source>
      <translation>{layer}（选中或过滤后的要素）</translation>
    </message>
    <message>
      <source>{layer} could not be copied to the temporary folder ({error}).</source>
      <translation>无法将 {layer} 复制到临时文件夹（{error}）。</translation>
    </message>
    <message>
      <source>{layer} covers {share:.1%} of the cells; its factor is missing in the rest.</source>
      <translation>{layer} 覆盖 {share:.1%} 的单元；其余单元缺少该因子。</translation>
    </message>
    <message>
      <source>{layer} has a row for each age and sex; give the BANDS output of forecastages instead.</source>
      <translation>{layer} 是每个年龄和性别一行；请改用 forecastages 的 BANDS 输出。</translation>
    </message>
    <message>
      <source>{layer} has no record of where in each cell its people live, so its cells are split by area.</source>
      <translation>{layer} 未记录人口在每个单元内的位置，因此其单元按面积拆分。</translation>
    </message>
    <message>
      <source>{layer} has no record of where in each cell its {fields} live, as it was changed, converted or made elsewhere. Its cells are split by area, and the counts have no bounds.</source>
      <translation>{layer} 经过修改、转换或由其他工具生成，未记录 {fields} 在每个单元内的位置。其单元按面积拆分，统计结果没有区间。</translation>
    </message>
    <message>
      <source>{layer} has over {count} different values; set BREAKS to group them, such as 0.5; 2.</source>
      <translation>{layer} 有超过 {count} 个不同的值；请设置 BREAKS 对其分级，如 0.5; 2。</translation>
    </message>
    <message>
      <source>{layer} has over {most} different values, so they are not classes; give it under RASTERS.</source>
      <translation>{layer} 有超过 {most} 个不同的值，因此不是类别；请改在 RASTERS 中提供。</translation>
    </message>
    <message>
      <source>{layer} has several bands; the first is used.</source>
      <translation>{layer} 有多个波段；已使用第一个。</translation>
    </message>
    <message>
      <source>{layer} has the codes of {legend}, understood as: {meanings}.</source>
      <translation>{layer} 使用 {legend} 的代码，识别为：{meanings}。</translation>
    </message>
    <message>
      <source>{layer} has {count} classes: the {most} commonest get a field each, and the rest share one.</source>
      <translation>{layer} 有 {count} 个类别：最常见的 {most} 个各占一个字段，其余共用一个。</translation>
    </message>
    <message>
      <source>{layer} is a picture of over {most} colours; give the raster of classes that it shows.</source>
      <translation>{layer} 是颜色超过 {most} 种的图片；请提供它所显示的类别栅格。</translation>
    </message>
    <message>
      <source>{layer} is understood as: {meanings}.</source>
      <translation>{layer} 识别为：{meanings}。</translation>
    </message>
    <message>
      <source>{layer} knows where its people live, so LAND is not needed.</source>
      <translation>{layer} 已记录人口的位置，因此不需要 LAND。</translation>
    </message>
    <message>
      <source>{layer} lacks the factors {factors}; extract the same factors for both grids.</source>
      <translation>{layer} 缺少因子 {factors}；请为两个格网提取相同的因子。</translation>
    </message>
    <message>
      <source>{layer} puts {taken:,.0f} people in zone {zone}, which has only {total:,.0f} ({count}); they are part of the zone's total, so correct one or the other.</source>
      <translation>{layer} 在普查区 {zone} 中有 {taken:,.0f} 人，而该区只有 {total:,.0f} 人（{count}）；这些人口包含在普查区总数中，请更正其中一个数。</translation>
    </message>
    <message>
      <source>{layer} spans {share:.0%} of the area's extent; the rest counts as having none of it.</source>
      <translation>{layer} 只覆盖制图范围的 {share:.0%}；其余部分视为没有此类要素。</translation>
    </message>
    <message>
      <source>{layer}, feature {row}</source>
      <translation>{layer} 的要素 {row}</translation>
    </message>
    <message>
      <source>{layer}: feature {rows} lies in no zone or has no count, and is left out.</source>
      <translation>{layer}：要素 {rows} 不在任何普查区内或没有人数，已略去。</translation>
    </message>
    <message>
      <source>{layer}: heights are from {field}, in {unit}.</source>
      <translation>{layer}：高度取自 {field}，单位为{unit}。</translation>
    </message>
    <message>
      <source>{layer}: heights are from {field}, in {unit}; {count:,} buildings have none, and get what is usual for their class.</source>
      <translation>{layer}：高度取自 {field}，单位为{unit}；{count:,} 栋建筑物没有高度，按所属类别的常见值计。</translation>
    </message>
    <message>
      <source>{layer}: pixels of {values} cannot be real values, and count as nodata.</source>
      <translation>{layer}：值为 {values} 的像元不可能是真实值，按无数据处理。</translation>
    </message>
    <message>
      <source>{layer}: these classes are not known, so the zones or CLASS_WEIGHTS must tell: {classes}.</source>
      <translation>{layer}：无法识别以下类别，须由普查区或 CLASS_WEIGHTS 确定其权重：{classes}。</translation>
    </message>
    <message>
      <source>{layer}: {classes} are not buildings, and are left out.</source>
      <translation>{layer}：{classes} 不是建筑物，已略去。</translation>
    </message>
    <message>
      <source>{layer}: {count} cells have a negative {field}, such as {value:g}, and are taken as unknown.</source>
      <translation>{layer}：{count} 个单元的 {field} 为负数（如 {value:g}），视为未知。</translation>
    </message>
    <message>
      <source>{layer}: {count} features have coordinates that are not finite, and are left out.</source>
      <translation>{layer}：{count} 个要素的坐标不是有限值，已略去。</translation>
    </message>
    <message>
      <source>{layer}: {count} features have no usable polygon, and are left out.</source>
      <translation>{layer}：{count} 个要素没有可用的多边形，已排除。</translation>
    </message>
    <message>
      <source>{layer}: {count} features have no {field}, and add nothing.</source>
      <translation>{layer}：{count} 个要素没有 {field}，不计入。</translation>
    </message>
    <message>
      <source>{layer}: {count} of {total} features lie outside the area or have no place, and are left out.</source>
      <translation>{layer}：{total} 个要素中有 {count} 个位于范围之外或没有位置，已略去。</translation>
    </message>
    <message>
      <source>{layer}: {field} gives no height, so every building counts as one floor.</source>
      <translation>{layer}：{field} 未给出高度，因此每栋建筑物按一层计。</translation>
    </message>
    <message>
      <source>{level}% interval</source>
      <translation>{level}% 区间</translation>
    </message>
    <message>
      <source>{level}%: {low} to {high}</source>
      <translation>{level}%：{low} 至 {high}</translation>
    </message>
    <message>
      <source>{low:,.0f} to {high:,.0f}</source>
      <translation>{low:,.0f} 至 {high:,.0f}</translation>
    </message>
    <message>
      <source>{low:g} or more</source>
      <translation>{low:g} 及以上</translation>
    </message>
    <message>
      <source>{low:g} to under {high:g}</source>
      <translation>{low:g} 至 {high:g}（不含）</translation>
    </message>
    <message>
      <source>{low} and over</source>
      <translation>{low} 及以上</translation>
    </message>
    <message>
      <source>{low} to {high}</source>
      <translation>{low} 至 {high}</translation>
    </message>
    <message>
      <source>{machine} has PopDecomp {theirs}, but this is {ours}; install the same on the whole cluster.</source>
      <translation>{machine} 上的 PopDecomp 为 {theirs}，而本机为 {ours}；请在整个集群上安装相同版本。</translation>
    </message>
    <message>
      <source>{machine} runs Python {theirs}, but this is {ours}; Dask needs the same on every machine.</source>
      <translation>{machine} 上的 Python 为 {theirs}，而本机为 {ours}；Dask 要求每台机器的版本相同。</translation>
    </message>
    <message>
      <source>{metric} of density, cross-validated</source>
      <translation>密度的 {metric}（交叉验证）</translation>
    </message>
    <message>
      <source>{metric} of density, in-sample</source>
      <translation>密度的 {metric}（样本内）</translation>
    </message>
    <message>
      <source>{metric} of unrescaled sums, in-sample</source>
      <translation>未缩放合计值的 {metric}（样本内）</translation>
    </message>
    <message>
      <source>{misplaced:.1f}% of people are misplaced.</source>
      <translation>人口错配率为 {misplaced:.1f}%。</translation>
    </message>
    <message>
      <source>{model} (window of {years} years)</source>
      <translation>{model}（窗口为 {years} 年）</translation>
    </message>
    <message>
      <source>{model} failed: {reason}</source>
      <translation>{model} 失败：{reason}</translation>
    </message>
    <message>
      <source>{model} has neither coefficients nor importance.</source>
      <translation>{model} 既没有系数，也没有重要性。</translation>
    </message>
    <message>
      <source>{model} has no such estimate.</source>
      <translation>{model} 没有此项估计。</translation>
    </message>
    <message>
      <source>{model} made no map.</source>
      <translation>{model} 未生成地图。</translation>
    </message>
    <message>
      <source>{model} was not fitted, as {reason}. Every cell gets the mean density, which spreads people by area.</source>
      <translation>未拟合 {model}，因为{reason}。每个单元均取平均密度，即按面积分配人口。</translation>
    </message>
    <message>
      <source>{model}: coefficients on factors scaled from 0 to 1</source>
      <translation>{model}：系数（因子已归一化到 0 至 1）</translation>
    </message>
    <message>
      <source>{model}: each factor's share of the gain</source>
      <translation>{model}：各因子的增益占比</translation>
    </message>
    <message>
      <source>{model}: {zones} zones are too few for {factors} factors, so ridge regression took its place.</source>
      <translation>{model}：{zones} 个普查区对 {factors} 个因子而言过少，因此改用岭回归。</translation>
    </message>
    <message>
      <source>{names} and {count} more</source>
      <translation>{names}及另外 {count} 项</translation>
    </message>
    <message>
      <source>{name} (living space)</source>
      <translation>{name}（居住空间）</translation>
    </message>
    <message>
      <source>{name} (volume)</source>
      <translation>{name}（体量）</translation>
    </message>
    <message>
      <source>{number} people</source>
      <translation>{number} 人</translation>
    </message>
    <message>
      <source>{number} people/km²</source>
      <translation>{number} 人/km²</translation>
    </message>
    <message>
      <source>{output} cannot be written as {name}; end its name in one of {endings}.</source>
      <translation>{output} 无法写为 {name}；文件名请以下列之一结尾：{endings}。</translation>
    </message>
    <message>
      <source>{output} would replace {path}, and {layers} in it would be lost; choose another file, or Save to GeoPackage to add a layer.</source>
      <translation>{output} 会替换 {path}，其中的 {layers} 将丢失；请另选文件，或用“保存到地理包”（GeoPackage）添加图层。</translation>
    </message>
    <message>
      <source>{output} would replace {path}, which is part of a Shapefile; choose another file.</source>
      <translation>{output} 会替换 {path}，而它是某个 Shapefile 的一部分；请另选文件。</translation>
    </message>
    <message>
      <source>{output} would replace {path}, which this run reads as {input}; choose another file.</source>
      <translation>{output} 会替换 {path}，而本次运行要将它作为 {input} 读取；请另选文件。</translation>
    </message>
    <message>
      <source>{output}: {subject}</source>
      <translation>{output}：{subject}</translation>
    </message>
    <message>
      <source>{parameter} is in {crs}, where the cells of layer {layer} would not be squares in true metres; use one such as {better} or, for a grid in degrees, give a raster in degrees as TEMPLATE.</source>
      <translation>{parameter} 使用 {crs}，图层 {layer} 的格网单元在其中不是真实米制的正方形；请改用 {better} 之类的 CRS；如需以度为单位的格网，请把以度为单位的栅格设为 TEMPLATE。</translation>
    </message>
    <message>
      <source>{parameter} is not set; choose a field.</source>
      <translation>未设置 {parameter}；请选择字段。</translation>
    </message>
    <message>
      <source>{parameter} is not set; choose one.</source>
      <translation>未设置 {parameter}；请选择一项。</translation>
    </message>
    <message>
      <source>{parameter} is written as a GeoTIFF; end its name in .tif.</source>
      <translation>{parameter} 以 GeoTIFF 格式写入；文件名请以 .tif 结尾。</translation>
    </message>
    <message>
      <source>{parameter} names {ids}, which the forecast lacks; use the ids of today's regions, such as {example}, or set PARENT_FIELD for a parent's.</source>
      <translation>{parameter} 中的 {ids} 不在预测结果中；请使用现行区域的 ID（如 {example}）；若是上级区域的 ID，请设置 PARENT_FIELD。</translation>
    </message>
    <message>
      <source>{parameter} takes {wanted}, but {layer} holds {found}; choose another layer.</source>
      <translation>{parameter} 需要{wanted}，但 {layer} 包含的是{found}；请另选图层。</translation>
    </message>
    <message>
      <source>{path} cannot be written ({cause}); choose another name or folder.</source>
      <translation>无法写入 {path}（{cause}）；请另选名称或文件夹。</translation>
    </message>
    <message>
      <source>{path} cannot hold a layer called {layer}; choose a name that begins differently.</source>
      <translation>{path} 不能包含名为 {layer} 的图层；请改用开头不同的名称。</translation>
    </message>
    <message>
      <source>{path} could not be read or written: {cause}</source>
      <translation>无法读取或写入 {path}：{cause}</translation>
    </message>
    <message>
      <source>{path} could not be written ({cause}); check the free disk space.</source>
      <translation>无法写入 {path}（{cause}）；请检查磁盘剩余空间。</translation>
    </message>
    <message>
      <source>{path} holds several rasters; choose one of: {names}.</source>
      <translation>{path} 含多个栅格；请选择以下之一：{names}。</translation>
    </message>
    <message>
      <source>{path} holds the layers {layers}; choose one by adding |layername=NAME to the path.</source>
      <translation>{path} 含图层 {layers}；请在路径后加上 |layername=NAME 以选择其一。</translation>
    </message>
    <message>
      <source>{path} is damaged or cut short ({error}); download it again.</source>
      <translation>{path} 已损坏或不完整（{error}）；请重新下载。</translation>
    </message>
    <message>
      <source>{path} is damaged; restore it or delete it.</source>
      <translation>{path} 已损坏；请恢复或删除。</translation>
    </message>
    <message>
      <source>{path} is in use and cannot be replaced; remove its layer from QGIS, close any other program that has it open, or choose another file.</source>
      <translation>{path} 正被使用，无法替换；请从 QGIS 中移除其图层，关闭打开它的其他程序，或另选文件。</translation>
    </message>
    <message>
      <source>{path} is no OpenStreetMap file; give a .osm.pbf or a .osm.</source>
      <translation>{path} 不是 OpenStreetMap 文件；请提供 .osm.pbf 或 .osm 文件。</translation>
    </message>
    <message>
      <source>{path} is read-only; choose another file, or allow writing to it.</source>
      <translation>{path} 为只读；请另选文件，或允许写入该文件。</translation>
    </message>
    <message>
      <source>{path} was cut short; check the free disk space.</source>
      <translation>{path} 未完整写入；请检查磁盘剩余空间。</translation>
    </message>
    <message>
      <source>{path} would have {count:,} rows, more than a spreadsheet holds; write a GeoPackage or a CSV.</source>
      <translation>{path} 将有 {count:,} 行，超出电子表格的容量；请写为 GeoPackage 或 CSV。</translation>
    </message>
    <message>
      <source>{people:,.0f} more people are in the rest of the cells that the areas only partly cover. If that rest is sea or other empty ground, set LAND to count them.</source>
      <translation>在只被各范围部分覆盖的单元中，其余部分还有 {people:,.0f} 人。若其余部分是海面或其他无人地带，请设置 LAND 以计入这些人口。</translation>
    </message>
    <message>
      <source>{people:,.0f} of the map's people are in none of the areas.</source>
      <translation>地图上有 {people:,.0f} 人不在任何范围内。</translation>
    </message>
    <message>
      <source>{people:,.0f} people are in the mapped buildings.</source>
      <translation>已有轮廓的建筑物中共有 {people:,.0f} 人。</translation>
    </message>
    <message>
      <source>{people}, by {hazard}</source>
      <translation>{people}（按 {hazard} 分级）</translation>
    </message>
    <message>
      <source>{population} by {model}, fitted to all years.</source>
      <translation>{population} 由 {model} 预测，用全部年份拟合。</translation>
    </message>
    <message>
      <source>{python} did not start ({error}).</source>
      <translation>{python} 未能启动（{error}）。</translation>
    </message>
    <message>
      <source>{region} in {year}: {people:,.0f} people</source>
      <translation>{region}（{year} 年）：{people:,.0f} 人</translation>
    </message>
    <message>
      <source>{region} is both a region and a parent in field {field}, but its population is not the sum of that parent's regions; give the parent another id, or leave out the region's rows.</source>
      <translation>{region} 既是区域，又是字段 {field} 中的上级区域，但其人口不等于该上级区域下各区域之和；请为上级区域另设 ID，或去掉该区域的行。</translation>
    </message>
    <message>
      <source>{region} is not in the table, and is taken for all its {count:,} regions together.</source>
      <translation>表中没有 {region}，已将其视为全部 {count:,} 个地区的总和。</translation>
    </message>
    <message>
      <source>{region} {year} (row {row}: {people:,.12g})</source>
      <translation>{region} {year} 年（第 {row} 行：{people:,.12g}）</translation>
    </message>
    <message>
      <source>{role}: {layer}, all understood as {meaning}.</source>
      <translation>{role}：{layer}，全部识别为{meaning}。</translation>
    </message>
    <message>
      <source>{role}: {layer}, with classes from {field}.</source>
      <translation>{role}：{layer}，类别取自 {field}。</translation>
    </message>
    <message>
      <source>{role}: {layer}, with no classes.</source>
      <translation>{role}：{layer}，无类别。</translation>
    </message>
    <message>
      <source>{share:.0%} fewer</source>
      <translation>少 {share:.0%}</translation>
    </message>
    <message>
      <source>{share:.0%} more</source>
      <translation>多 {share:.0%}</translation>
    </message>
    <message>
      <source>{source}: class field</source>
      <translation>{source}：类别字段</translation>
    </message>
    <message>
      <source>{table} gives {region} a negative population in {year} ({value:.12g}); correct it or leave it empty.</source>
      <translation>{table} 中 {region} 在 {year} 年的人口为负数（{value:.12g}）；请更正或留空。</translation>
    </message>
    <message>
      <source>{table} gives {region} two values of {field} for {year}, {first} in row {first_row} and {second} in row {second_row}; delete one, or set REGION_FIELD to a field that tells them apart.</source>
      <translation>{table} 中 {region} 在 {year} 年有两个 {field} 值：第 {first_row} 行的 {first} 和第 {second_row} 行的 {second}；请删除其一，或将 REGION_FIELD 设为能区分两者的字段。</translation>
    </message>
    <message>
      <source>{table} has different figures for the ages {ages}, which mean the same; delete one.</source>
      <translation>{table} 中年龄 {ages} 含义相同，数值却不同；请删除其一。</translation>
    </message>
    <message>
      <source>{table} has headings and no figures; check the file.</source>
      <translation>{table} 只有表头，没有数值；请检查文件。</translation>
    </message>
    <message>
      <source>{table} has no age group that starts at {age:g}, so its ages do not hold everyone; add it.</source>
      <translation>{table} 没有从 {age:g} 岁开始的年龄组，各年龄组未涵盖全部人口；请补充。</translation>
    </message>
    <message>
      <source>{table} has no column {column}; head its columns {wanted}. It has: {fields}.</source>
      <translation>{table} 没有 {column} 列；请将表头设为 {wanted}。现有的列：{fields}。</translation>
    </message>
    <message>
      <source>{table} has no field {field}; choose one of: {fields}.</source>
      <translation>{table} 没有字段 {field}；请选择以下之一：{fields}。</translation>
    </message>
    <message>
      <source>{table} has no rows of figures in columns; check the file, or set SEPARATOR or SHEET in readseries.</source>
      <translation>{table} 没有按列排列的数值行；请检查文件，或在 readseries 中设置 SEPARATOR 或 SHEET。</translation>
    </message>
    <message>
      <source>{table} has no rows of figures; check it.</source>
      <translation>{table} 没有数值行；请检查。</translation>
    </message>
    <message>
      <source>{table} has no rows; check the file, the filter and the selection.</source>
      <translation>{table} 没有数据行；请检查文件、过滤条件和所选要素。</translation>
    </message>
    <message>
      <source>{table} has several figures for {region} in {year} ({first} and {second}), by {group} ({values}); set REGION_FIELD if those are regions, or in readseries keep one with FILTER or add them with SUM_FIELDS.</source>
      <translation>{table} 中 {region} 在 {year} 年有多个数值（{first} 和 {second}），按 {group}（{values}）区分；若这些是区域，请设置 REGION_FIELD，否则请在 readseries 中用 FILTER 保留其一，或用 SUM_FIELDS 加总。</translation>
    </message>
    <message>
      <source>{table} has two columns headed {name}, with different figures; rename or delete one.</source>
      <translation>{table} 有两列的表头都是 {name}，但数值不同；请重命名或删除其一。</translation>
    </message>
    <message>
      <source>{table} is by age. To forecast its age groups and not only its totals, use forecastages.</source>
      <translation>{table} 是分年龄的数据。如需预测各年龄组而不只是总人口，请使用 forecastages。</translation>
    </message>
    <message>
      <source>{table} is empty; give it the columns {wanted}.</source>
      <translation>{table} 为空；请提供以下各列：{wanted}。</translation>
    </message>
    <message>
      <source>{table} mixes units in its field {field} ({units}); keep one with FILTER in readseries.</source>
      <translation>{table} 的字段 {field} 混用了多种单位（{units}）；请在 readseries 中用 FILTER 保留一种。</translation>
    </message>
    <message>
      <source>{table} runs from {first} to {last}, past the limit of {most} years; check its years.</source>
      <translation>{table} 的年份从 {first} 到 {last}，超过 {most} 年的上限；请检查年份。</translation>
    </message>
    <message>
      <source>{table} would make more than {most:,} values; split it, or delete the fields that you do not need.</source>
      <translation>{table} 将产生超过 {most:,} 个值；请拆分表格，或删除不需要的字段。</translation>
    </message>
    <message>
      <source>{term} has the coefficient {value:+.4g}, against its expected sign</source>
      <translation>{term} 的系数为 {value:+.4g}，与预期符号相反</translation>
    </message>
    <message>
      <source>{term} has the effect {value:+.4g} with the interaction, against its expected sign</source>
      <translation>计入交互项后，{term} 的效应为 {value:+.4g}，与预期符号相反</translation>
    </message>
    <message>
      <source>{term} is dropped: in the training years it is constant, or a straight line like the drift.</source>
      <translation>已剔除 {term}：它在训练年份中为常数，或与漂移项一样呈直线。</translation>
    </message>
    <message>
      <source>{term} is dropped: it has values for under half of the years.</source>
      <translation>已剔除 {term}：有值的年份不足一半。</translation>
    </message>
    <message>
      <source>{term} is dropped: it is collinear with {others}.</source>
      <translation>已剔除 {term}：它与 {others} 共线。</translation>
    </message>
    <message>
      <source>{times:.1f} times as many</source>
      <translation>{times:.1f} 倍</translation>
    </message>
    <message>
      <source>{variable} in the largest regions.</source>
      <translation>最大几个区域的 {variable}。</translation>
    </message>
    <message>
      <source>{variable} in {region}</source>
      <translation>{region} 的 {variable}</translation>
    </message>
    <message>
      <source>{zones} and {table} match in several ways ({pairs}); set ZONE_ID_FIELD and TABLE_ID_FIELD.</source>
      <translation>{zones} 与 {table} 有多种匹配方式（{pairs}）；请设置 ZONE_ID_FIELD 和 TABLE_ID_FIELD。</translation>
    </message>
    <message>
      <source>{zone}
Census: {census}
Predicted: {estimate}</source>
      <translation>{zone}
普查值：{census}
预测值：{estimate}</translation>
    </message>
    <message>
      <source>η is the regression's error, ε is white noise, and B steps back one period.</source>
      <translation>η 为回归误差，ε 为白噪声，B 为滞后一期的算子。</translation>
    </message>
    <message>
      <source>“{name}” in {layer}</source>
      <translation>{layer} 中的“{name}”</translation>
    </message>
  </context>
</TS>
