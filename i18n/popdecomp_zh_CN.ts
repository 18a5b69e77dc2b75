<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <!-- Model-translated: written by a language model, and not reviewed by a native speaker. -->
  <context>
    <name>PopDecomp</name>
    <message>
      <source>"{text}" in {place} could have thousands or decimals; save it without thousands separators.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>"{text}" in {place} could have thousands or decimals; set DECIMAL in readseries.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>"{text}" in {place} does not fit the decimal mark "{mark}" of its column; write them all one way.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>"{text}" in {place} is not a number; correct it or leave it empty.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>1 year</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>1000 for a table in thousands. Unset: what the headings or titles state, or else 1.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>80% from</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>80% to</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>95% bounds of white noise</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>95% from</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>95% to</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A CELL_SIZE of {size:g} m makes about {count:,.0f} cells, too many for a vector layer; use {better:g} m or more, or write only a raster with mappopulation.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A CELL_SIZE of {size:g} m makes about {count:,.0f} cells, too many; use {better:g} m or more.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A CRS in metres. Unset: the zones' own if it is true to scale there, else UTM or an equal-area CRS.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A CSV, TSV, xlsx, xls or ods file with the population of one or more regions by year.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A GeoTIFF of people per cell in band 1, then a band for each group.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A GeoTIFF with a band for each year.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A GeoTIFF with lower_80 and upper_80 as its two bands.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A backtest fits the model up to an earlier year and scores it on what followed. The in-sample error is that of the fit to years that the model has seen, so it flatters. MAPE is in per cent; MAE, in the variable's own unit, stands in where a value is zero.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A factor for each value of this field. Past {most} values, the rarest share one.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A file could not be read or written ({error}); check its folder and the free disk space.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A grid, or any polygons.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A grid, or any polygons. Set this or the raster.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A has one predictor and B two; C and D add the interaction. Test is the RMSE with the predictors as observed, and it picks the model in bold. Blind is the RMSE with them forecast.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A neural network, trained through zone sums</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A number such as dwellings, summed in place of the count. An empty value adds nothing.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A raster in metres whose CRS, alignment and, unless it is set, cell size the grid takes.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A row for each factor: factor, q, p and kept.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A row for each model, best first: misplaced and by_area from the merged-zone test; r2, rmse, mabe and mape of zone density, cross-validated; the same as fit_* in-sample and as sum_* for unrescaled sums; the percent of zones by relative error (re_*) and of cells by density class (cells_*); seconds, settings and failure.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A row for each predictor whose effect you know: its name, or a*b for the interaction, and + or -. A model that disagrees is eliminated.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A row for each region and year, or a row for each region and a field for each year. A statistics office's file can be given as it is; readseries has options for those that need them.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A row for each region, year, variable and kind (observed, fitted or forecast), with the value, a forecast's 80% and 95% bounds, and the model that the region got.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A row for each zone and model: census, the fields of decompose's zone errors, and the densities.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A row per factor: q, p and how it was divided.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A row per pair of a factor's strata: Welch's t and its p.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A row per pair of factors: q of their crossed strata, and the kind of interaction.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A row per pair of factors: whether one explains significantly more than the other.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A row per region: the model, its equation, whether it beats plain ARIMA, the Ljung-Box and Shapiro-Wilk tests, and notes on the data.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A row per set of predictors at its best order, fitted on the training years, with the reason if it is not plausible. The winners also have blind_rmse, the test error when the predictors are forecast too. Framework arima has no predictors.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A row per stratum: the target's mean, and the strata that differ from it by Welch's t at 0.05.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A sheet's name. Unset: the first with series of the whole population.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A text file's, such as cp1250 or shift_jis, if letters come out wrong. Unset: inferred.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A: one predictor</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>AIC</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>AIC is {ours:.1f}, against {plain:.1f} for plain ARIMA; no years were held out for a test.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>ARIMA order</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>ARIMA with drift, for each series by itself</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Added up the population over: {fields} (SUM_FIELDS).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Adds a field to each cell for every class of points, lines, land use and buildings, and for every raster.

Areas and lengths are exact. What lies on a cell's edge counts once, and polygons of one class that overlap cover the ground once. A cell with no valid pixel gets NULL. Any polygons can be the input, though a regular grid is much faster. Run it again on its own output to add more factors.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Adds error, and rel_error in percent, and gives the scores.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Adds their product, not the fields themselves. Unset: the search takes the pair that moves most alike.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Adds volume_&lt;class&gt;, the built share weighted by this field. An empty value counts as the median.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Algorithm</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>All</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>All Options…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>All candidates</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>All together</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Any table or layer, with a row per place.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Areas</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Autocorrelation by lag</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Autocorrelation of the residuals</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Average MAPE</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>B goes back one step, and ε is white noise. The constant is the drift, which is the mean growth per step that the predictors leave unexplained, times one less the sum of the AR terms. A coefficient shows that two series moved together, not that one caused the other.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>B: two predictors</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Backtest</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Backtest is out of sample, over all years ahead, and 1 year is its first year. Fit is in-sample, and flatters. Each model forecasts with the window in bold.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Backtest, all years ahead</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Backtest, one year ahead</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Backtested from {years}, {model} missed the population by {error:,.1f} people on average.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Backtested from {years}, {model} missed the population by {error:.2f}% on average.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Best subset is exact for the size that it chose, {size}. For some sizes from {least} to {most} the search reached its limit of work, and cross-validation judged the best subsets found by then.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Best subset is not exact: {count} factors are too many to search in full, so it added them one by one and improved the subsets by swaps. Choose fewer factors for an exact search.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Best subset regression</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Blind</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Blocks with their true population.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Boosted trees, trained through zone sums</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Boundaries</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Boundaries' id field</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Bounds raster</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Build grid</source>
      <translation>构建格网</translation>
    </message>
    <message>
      <source>Buildings</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>By lag, with the bound that white noise keeps within at 95% of lags.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>C: one predictor and the interaction</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>CELL_SIZE must be above zero; give a number of metres.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>CRS differs from that of TEMPLATE; set only one of them.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>CRS of the grid</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cancel</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cancelled.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cancelled; nothing was installed.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cancelled; nothing was written.</source>
      <translation>已取消；未写入任何内容。</translation>
    </message>
    <message>
      <source>Candidate models</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cannot tell which field of {table} is the population; set POPULATION_FIELD to one of: {fields}, or LAYOUT in readseries if those are regions.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cell size in metres</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cells a side. Smaller tiles take less memory; the result is the same. Unset: 512, or 256 for many factors.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cells are {size:g} m, to suit the zones.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cells by people per km², %</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cells that cover the zones, with a field for each factor, as extractfactors writes them.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cells with cell_id, row and col.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Census</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Census zones</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Change to {year}, %</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Change, %</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Charts, errors and importance on one page that needs no network.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose a grid with factors, such as the output of Map population, and its census zones, and press Run. Results from the Processing Toolbox appear here too.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose a layer</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose a table of populations by year, and press Run. Forecasts from the Processing Toolbox appear here too.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choosing a model shows its map.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Chosen</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Chosen settings</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Class of each zone</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Class {classes} has under {least} zones to learn from, so it gets the model of all zones.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Classes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Classes of error and of density</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Click a model to see its map.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Click a point to flash its zone on the map. Scroll to zoom.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Coefficient</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Coefficients</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Coefficients of the linear models: people per km², for factors scaled from 0 to 1.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Compare forecasting models</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Compare models</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Coordinates could not be converted from {source} to {target}; check that each layer has its right CRS and, if you are offline, that PROJ_NETWORK is OFF.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Copy the numbers as text</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Correlation</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Could be chance</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Count</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Counted from 1. Everything above it is passed over. Unset: inferred.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Counted from each region's last population. Unset: 10, or to the end of a longer scenario.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Counts by age, sex and the like. Each gets a field, spread as the population is, with its totals kept.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Counts the people of a population map in any areas: buffers, flood zones, school districts.

A cell that an area's border crosses is split by area. Areas that overlap each count the people that they share, so dissolve them first for a grand total. An area over no known cell gets NULL. With a field of true counts, it also scores the map.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Counts to add up. Unset: population; for a raster, every band. For a raster, give band names or numbers.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>D: two predictors and the interaction</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>DENSITY_CLASSES must be rising numbers with no thousands separators, such as 17000; 60000.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>DISTRICT_FIELD and OUTPUT_FOLDER go together; set both or neither.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Dask scheduler</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Decimal mark</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Decompose population</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Decomposes the same zones with every model, and ranks the models by the people that they misplace.

The ranking comes from the merged-zone test: neighbouring zones are merged in pairs and split again. Beside it stands the whole assessment of the Guangzhou study. A model that fails gets a row that says why.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Demo buildings</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Demo city (synthetic)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Demo land use</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Demo points of interest</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Demo population series</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Demo roads</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Demo true blocks</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Demo zones</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Density by {model}. North is up.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Density classes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Density, cross-validated</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>District field</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>District folder</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Dynamic regression</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each bin's ends and count, and the count of a normal distribution.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each column is a region (LAYOUT): {fields}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each dot is a zone. On the line, prediction and census agree.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each fit of SVR learnt from a random {most} of the {count} zones.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each framework's winner and plain ARIMA over the test years, given the predictors as observed.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each model's error by window and variable: MAPE in per cent, or MAE for a variable that is ever zero. backtest is out of sample, over all years ahead; one_year is its first year; in_sample is the fit.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each model's map, from the best to the worst.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each of these had the lowest AIC left in its framework, and a sign against your table.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each of these sheets is a year (SHEET): {sheets}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each other variable's share of XGBoost's gain in a fit to each region's population, on the observed years and with the forecast added.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each region's code or name. Unset: the field called region, or else the one that tells the rows apart; with none, the table is one region.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each region's population.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each region's state or province. Parents get rows too, and their regions add up to them.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each tree of the random forest drew {most} of the {count} zones.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each unit in the table is taken as {count:,.12g} people (MULTIPLIER).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each variable's share of XGBoost's gain in a fit to one region's population, averaged over the largest {count:,} regions. It shows what moves with the population, not what causes it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each zone's people. NULL means unknown, not zero; numbers stored as text are fine.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each zone's population by year.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ecological detector</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Edges of the report's density classes in people per km², separated by semicolons.</source>
      <translation>报告中密度分级的界限，单位为人/km²，以分号分隔。</translation>
    </message>
    <message>
      <source>Edit a Copy of the Model…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Elastic net</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Eliminated for their signs</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Encoding</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>End of the data</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>End of the training years</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Equal</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Equation</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Errors</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Errors by zone: {model}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Estimate</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Every algorithm</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Every map</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Every output is skipped; set OUTPUT or OUTPUT_RASTER.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Every region's forecast change, against its size in {year}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Example models</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Expected signs</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Explain and forecast with dynamic regression</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Extract factors</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>FILTER has a part without an equals sign; write it like: sex=Female; age=Total.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Factor</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Factor detector</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Factor scores</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Factor {factor} has {count} strata, and the risk detector compares at most {most}; leave it out, or have its numbers cut into classes.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Factors</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Factors: {factors}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Fewer if the grid has fewer cells.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Field of today's people</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Field {field} holds no population; choose another.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Field {field} of layer {layer} holds {count} numbers; choose a target with at least {fewest}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Field {field} of layer {layer} is the same in every row; choose a target that varies.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Field {field} of {layer} is empty; choose another.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Fields that may explain the population. Leave out other counts of the same people. Unset: the search takes every other field of numbers.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Fields to add up</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Fields whose groups have no total and do not overlap, such as: age; marital status.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>File</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Filled blank cells from those above in: {fields}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Filled {count} missing values of {field} from the nearest years, in: {regions}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Finding</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Fit</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Fitted</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Floors or height of each building</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Footprints. Gives the share of the cell built on, as built_&lt;class&gt;.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>For quantile, natural_breaks and equal_interval. Tied values can leave fewer.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Forecast</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Forecast Population…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Forecast errors</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Forecast map</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Forecast population</source>
      <translation>人口预测</translation>
    </message>
    <message>
      <source>Forecast to map</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Forecasts</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Forecasts a population from predictors such as unemployment or prices, with an equation that you can inspect: a regression with ARIMA errors and drift.

Every set of one or two predictors is fitted, with and without an interaction. In each of these four frameworks the lowest AIC with the expected signs wins. The winner that best forecasts the test years is refitted on all years, and shown beside plain ARIMA. Each region gets its own search.

For a scenario, add rows for future years that have predictors and no population. Predictors with no scenario are forecast, and their error widens the intervals.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Forecasts each region's population from its past, with 80% and 95% bounds.

The model is tested on the table itself: it is fitted up to earlier years and scored on what followed. Those errors set the bounds. Gaps are filled, and a region too short for the model gets a simpler one.

Give all your regions in one run: the models learn from them together.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Forecasts each zone's population, and spreads it over today's map of the zone.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Forecasts of the test years in {region}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Forecasts to {last} by models fitted to the years up to {end}, given the predictors as they were observed, with 80% and 95% intervals.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Found no years in {table}, neither in a field nor in the headings ({fields}); write them with four digits, or set YEAR_FIELD, or HEADER_ROW in readseries.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Framework</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Further off</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Future population</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Future population raster</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>GDAL failed on {path} ({error}); check the file, its folder and the free disk space.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Generates a synthetic city to try the other algorithms on.

It has census zones, their past populations, points of interest, roads, land use and buildings. The true population of each block is known, so summarise can score a map against it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Geographical detector</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Gets district_&lt;name&gt;.gpkg for each value of the district field.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Gives km per km², as line_&lt;class&gt;.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Gives the share of the cell covered, as land_&lt;class&gt;.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Greatest p</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Grid</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Grid with factors</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Grid, factors, selection, decomposition</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Groups to spread too</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>HTML files (*.html)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Histogram of the residuals</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Histogram, and a normal distribution</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>How far to trust it</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>How likely a factor's q may be by chance.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>How many years linear, lstm and xgboost look back, separated by commas. Unset: 3, 4 and 5.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>How many years linear, lstm and xgboost look back. Unset: the best of 3, 4 and 5 by backtest.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>How numbers are divided. optimal searches the three methods with 2 to 8 classes, and its p allows for the search. as_given makes each value a stratum: use it for class codes. All but optimal give the p of the R package geodetector.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>INTERACTION names {fields}; choose exactly two fields, or none.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Importance</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>In sample, one year ahead</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Independent: the sum of the two</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Install</source>
      <translation>安装</translation>
    </message>
    <message>
      <source>Install Libraries…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Install PopDecomp's libraries</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Installed</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Installed and ready to use, with no restart.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Installing. You can close this window and go on working.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Interaction (two fields)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Interaction detector</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Interactions</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>K nearest neighbours</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Keep only the factors that pass the factor detector, as selectfactors does.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Keep zone totals</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Keeps the factors that explain the zones' density, as the Guangzhou study does.

The factor detector runs on random points, one to a cell, with the density of each point's zone as the target. If no factor passes, the log shows the nearest. The model auto weighs factors itself, and does not need this step.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Kept the rows whose {field} is {value}, out of: {values} (FILTER).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Kept {count} of {total} factors, with q over {min_q} and p under {max_p}: {factors}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Lag</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Land cover and the like. Gives each value's share of the cell's valid area, as class_&lt;value&gt;.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Land use</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Lasso</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Last year</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Layer {layer} has a local CRS that is not in metres; reproject it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Layer {layer} has coordinates that do not fit its CRS, {crs}; assign the right one.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Layer {layer} has no CRS; assign one in its properties.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Layer {layer} has no factor besides the target {field}; choose the fields to test in FACTORS.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Layer {layer} has no factors; add some with extractfactors.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Layer {layer} has no field {field}; choose one of: {fields}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Layer {layer} has no polygons for the map; set BOUNDARIES, or skip MAP.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Layer {layer} has no polygons; choose another.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Layer {layer} lies wholly outside the area to map; check its CRS, or leave it out.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Layout</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Learn from all zones, and write each district's people to a file of its own in the output folder.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Learn from another place or year: a grid of the same cell size, with the same factors.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Least angle regression</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Least q</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Left out for want of their libraries: {models}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Left out regions that have no population in any year: {regions}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Left out rows without figures: {rows}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Left out {count} rows of totals that have no year.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Left out {count} rows that have no {field}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Left out, as they do not differ between the zones: {factors}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Left out, as {layer} lacks them: {factors}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Letters of {name} in {table} are lost; set the layer's encoding, or open its file with readseries.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Library</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Linear models' coefficients on factors scaled from 0 to 1, and other models' importance.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ljung-Box Q, {lags} lags, {freedom} degrees of freedom</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Load Demo City</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Lower 80%</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Lower 95%</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Make a demo city</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Makes the whole square cells that overlap a zone, in true metres.

Cell edges lie on multiples of the cell size, and row, col and cell_id count from the CRS's origin. So grids with one CRS and cell size, or one template, line up and share their ids. Set those for a batch.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Map Population…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Map future population</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Map population</source>
      <translation>人口空间化</translation>
    </message>
    <message>
      <source>Maps population in the Guangzhou study's four steps: it builds a grid, measures the factors, keeps those that pass the factor detector, and spreads the zones' people by them.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Matches the forecast's regions.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Mean absolute error of {variable} in per cent, over all regions:</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Mean absolute error of {variable}, over all regions:</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Measures how much of a target's variance each factor explains, alone and in pairs.

Each factor is divided into strata. Its q runs from 0, when the strata's means are alike, to 1, when the target is constant within each. A small p says that chance is unlikely to give such a q.

The tests take the rows as independent. Neighbouring cells are not, so on a fine grid trust q more than p.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Merged-zone test</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Missing</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Model</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Model comparison</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Model ranking</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Model {model} failed: {error}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Model {model}: {settings}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Models</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Most algorithms</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Most strata hold a single row, so q is high by construction: {factors}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Names zones in messages and tables, and catches one that is on two rows. Unset: each row is a zone.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Needed for</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Neighbouring zones are merged in pairs, the model is trained again on the pairs, and their people are split back into the real zones. Misplaced is the share of people who land in the wrong zone: lower is better.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>New run</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Night lights, elevation and the like. Gives the first band's mean by area, as mean_&lt;layer name&gt;.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No Dask scheduler answers at {address}; start one there, or leave SCHEDULER empty.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No candidate has the expected signs, so the forecast is plain ARIMA.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No cell lies in a zone of {layer} whose population is known.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No class</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No factor has p under {level}. The nearest: {nearest}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No factor has q over {min_q} and p under {max_p}. The nearest: {nearest}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No factor varies where people live, so they are spread by area.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No feature of {areas} lies over a value of {source}; check that each has its right CRS.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No field names regions (REGION_FIELD), so the table is one region, "{name}".</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No id in layer {layer} ({fields}) matches a region, such as {regions}; choose the field of ids.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No model has the expected signs in framework {names}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No other model</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No predictor could be used, so the forecast is plain ARIMA.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No region has a population for two years or more; add earlier years to the table.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No release fits this QGIS and its own libraries; untick the one that the log names, or update QGIS.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No row of {table} has {value} in its field {field}; set FILTER to one of: {values}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No source is set; choose points, lines, land use, buildings or a raster.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No stronger than the stronger alone</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No zone of {layer} has a population; choose another field.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No zone's id ({zones}) is a region of the forecast ({regions}); choose the field that matches.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Normal</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Not set</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Not used as factors, unless you choose them: {fields}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Nothing in {layer} reaches the zones, so nothing is excluded.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Nothing is missing.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Number of classes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>ORDER "{order}" cannot be fitted; write p,1,q with p and q from 0 to 2, such as 2,1,0.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Observed</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Observed years</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Of the others, the three that change most upward, and the three most downward.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Of {count:,} regions, {up:,} grow and {down:,} shrink. Together they go from {now:,.0f} in {start} to {then:,.0f} in {end}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Off: fit one model, with just the terms given.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>On a worker: {error} Every worker must reach each layer's file at the same path as QGIS.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>On the test years the RMSE is {ours} with the predictors as observed and {blind} with them forecast, against {plain} for plain ARIMA.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>One model for each value of this field, such as urban and rural. Small classes share a model.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>One of RASTERS could not be opened; check their paths.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Order</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ordinary least squares</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Other variables</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Other yearly figures, such as births, deaths, net migration or income. They are forecast too, feed the window models, and are used by auto as far as the backtests say that they help. Unset: the population alone.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Overlay</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>PNG image (*.png)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>PREDICTORS is unset, so these are searched: {fields}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Parent field</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Parents get the mean, by population, of: {fields}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Partial least squares</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>People by area</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>People in each zone before rescaling, in-sample. MAPE leaves out {zeros:.0f} empty zones.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>People in the merged-zone test</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>People misplaced in the merged-zone test, %</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>People misplaced, %</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>People per km²</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>People per pixel. Set this or the cells.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>People per unit</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Plain ARIMA</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Plausible</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Points of interest</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Polygons, in any CRS.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>PopDecomp Panel</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>PopDecomp: Install Libraries</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Population</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Population by model</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Population cells</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Population field</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Population field of the training zones</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Population forecast to {year}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Population raster</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Population series</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Predicted</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Predictions by zone</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Predictor</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Predictors</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Prefix</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Principal component regression</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Put before each new field's name, to tell a second source of one kind from the first.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>QGIS's Python needs pip 22.2 or later; install it (python3-pip on Linux) and try again.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>QGIS's Python was not found in {folder}; install the libraries with your system's package manager.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Random forest</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Random points</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Random sample consensus</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rank by</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranking</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ranks the forecasting models by how well they would have forecast your table's later years.

Each model and window is fitted up to the same earlier years and scored on what followed. The error of the fit is shown beside that, and flatters: choose by the backtest.

Each model then forecasts with its best window. The map is that of the best model.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rare classes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Raster of classes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Raster to align to</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Raster {layer} has no band {band}; choose among: {bands}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Raster {layer} is not a file; export it to a GeoTIFF.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Raster {layer} is rotated or flipped; warp it to north-up.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rasters of amounts</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Read numbers with "{mark}" as the decimal mark (DECIMAL).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Read population series</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Read the sheet {sheet} (SHEET), out of: {sheets}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Read {file} as {encoding} text (ENCODING), split at {separator} (SEPARATOR).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Reading series from text files</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Reading…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Reason</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Red is too many people and blue too few. Grey zones are empty, unknown or untested.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Refitted on all years, {objection}: that effect is not stable.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Region</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Region field</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Region {regions} of the forecast has no zone, and is left out.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Regions are in {fields} (REGION_FIELD).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Regions too short for the model got a simpler one: {models}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Regions, largest first</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Regression forecast</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Regression summary</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Relative error, %</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Report</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Reports</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rescale each zone's cells to its count. Off, as in the Guangzhou study, cells hold the model's own numbers.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Residual</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Residuals</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Residuals in {region}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Residuals of the chosen model on all years. White noise stays between the dashed lines at 95% of lags.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Result</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ridge regression</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Risk detector</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Risk detector's tests</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Roads or other lines</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Round each cell, keeping every zone's total.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Row of the headings</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Row {row} of {table} has figures but nothing in its field {field}; name its region, or set REGION_FIELD.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Row {row} of {table} has figures, but "{text}" in its field {field} is no year; write it with four digits.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Row {row} of {table} has more cells than there are headings; put quotes around any cell that holds the separator, or give the last column a heading.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Row {row} of {table} starts a second table, with other years; give each table a file of its own.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rows to keep</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Run</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Running on a Dask cluster</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Running on {count} workers.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>SIGNS gives {name} both signs; keep one of its rows.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>SIGNS gives {name} the sign "{sign}"; write + or -.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>SIGNS has an odd number of cells; give each row a predictor and its sign, + or -.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>SIGNS names "{name}", which is no field; choose one of, or a product a*b of: {fields}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>SVG drawing (*.svg)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Save Chart</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Save the chart as PNG or SVG</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Search the predictors</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Seconds</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Seconds to fit</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Seed</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Select factors</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Selected factors</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Separator</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Set one of INPUT and INPUT_RASTER, and leave the other empty.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Setting</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Settings and versions</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Shapiro-Wilk W</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Share of XGBoost's gain in {region}, %</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Share of the model's gain, %</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Share of the variance that each factor explains (q)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Sheet</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Shops, schools, addresses and the like. Gives points per km², as poi_&lt;class&gt;.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Show</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Sign (+ or -)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Significant at {level}, strongest first: {factors}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Some of PopDecomp needs Python libraries that QGIS does not bring. Those that you tick are downloaded into your QGIS profile. QGIS's own libraries are not changed.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Spreading by area</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Spreads each zone's forecast over its cells, as its people are spread today, for a map of each future year.

Every zone's total is kept. The pattern within a zone does not change, so new estates on empty land do not appear. Zones and regions whose ids do not match are named in the log. The result plays on the temporal controller.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Spreads each zone's people over a grid that already has its factors.

A model learns from the zones' totals how densely each kind of cell is peopled. A cell that spans several zones is split by area. The log says how far to trust the map, and each cell gets 80% bounds.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Standard error</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>State</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Statistic</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Strata</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Stronger than either alone</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Stronger than the sum of the two</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Such as 2030, 2035 or 2025-2035. Unset: the last.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Such as: sex=Female; age=Total. Unset: the total of each field that splits a region's people.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Sum of the estimates</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Summarise population</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Sums before rescaling (in-sample)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Support vector regression</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>TRAINING_GRID and TRAINING_ZONES go together; set both or neither.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Table</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Tables (*.csv *.tsv *.txt *.xlsx *.xls *.ods);;All files (*.*)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Target</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Term</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Test</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Test RMSE</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Test RMSE, predictors forecast</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Test forecasts</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Test years</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The CPU build of torch was not found at {address}; try again later, or untick torch.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The CRS of {layer} is not in true metres there, so the grid is in {crs}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The Log Messages panel has more warnings.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The address of a Dask cluster, such as tcp://host:8786. Unset: this machine's threads.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The algorithms in the Processing Toolbox work without it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The areas hold {total:,.0f} in all.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The areas with estimate for the first field and est_&lt;field&gt; for the others.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The best is {model}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The best map that the inputs allow</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The blend in {model}: {shares}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The cells are not squares in true metres, so they make no raster; skip that output.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The cells of {layer} are {theirs:g} m and ours {ours:g} m; build both grids with one CELL_SIZE.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The chosen model's one-step errors by year, scaled to one variance.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The chosen model's, fitted on all years, with standard errors.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The classes of the Guangzhou study.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The cluster failed ({error}); see the logs of its scheduler and workers.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The count in {place} is {value:g}; correct it, or leave it empty if it is unknown.</source>
      <translation>{place}中的人数为 {value:g}；请更正，如未知则留空。</translation>
    </message>
    <message>
      <source>The counts are about {step} years apart, so the model takes steps of that length.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The default models, for maps and forecasts</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The diagonal has each factor's own q.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The download failed; check the connection, and the proxy in Settings &gt; Options &gt; Network.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The factors that count most in {model}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The field that holds the regions' ids. Unset: the one that matches most of them.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The field {field} changes over time for {regions}; its latest value is used.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The field {field} of {table} has no figures for the rows kept; check it, or set POPULATION_FIELD.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The fields region, year and population, then the file's other labels and variables.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The fields to test. A text field's values are its strata. Unset: every numeric field but the target, ids and our own results.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The forecast has no year {year}; choose among {years}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The forecast, the equation, the winners, the residual checks and what was eliminated.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The grid with pop_&lt;model&gt; for each model.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The grid with pop_&lt;year&gt;.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The grid with population, density per km², each group, and 80% bounds in lower_80 and upper_80.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The grid without the factors that failed.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The headings are in row {header} (HEADER_ROW), and the figures start in row {first}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The input's fields and one for each factor, with the class's own text as its alias.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The install failed; the log's last lines say why.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The interaction is {term}, the pair whose changes are most alike.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The largest parents, as the sums of their regions.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The last year to forecast. If set, it overrides the number of years.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The last years, held out to choose among the four winners. 0: choose by AIC alone. Unset: a quarter of the series, up to 10.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The libraries are in {folder}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The map, its errors, the factors that guide it, and the settings that reproduce it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The merged-zone test. areal spreads by area alone.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The models neural and lstm; a large download</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The models rf and svr</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The number of people; with a field for each year, any one of those fields. Unset: the field called population, or else the one whose name means that.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The number to explain, such as population density. Rows without it are left out.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The output could not be written ({error}); check its format and the free disk space.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The output of forecast or dynamicregression, or a statistics office's own projection, long or wide.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The output {path} is a folder; give a file name.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The panel's charts</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The parents go round in a circle near {region}; give parents ids that no region of theirs has.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The pixels of {layer} are not square; set CELL_SIZE.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The polygons with pop_&lt;year&gt;, the change to the last year, and that year's 80% bounds.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The population and the predictors used: observed, fitted and forecast, with 80% and 95% intervals.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The population changes by the same amount every year, which leaves nothing to explain.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The population goes from {now:,.0f} in {start} to {then:,.0f} in {end}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The population has fractions; if it is in thousands, set MULTIPLIER in readseries.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The population is interpolated for {years}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The population is {field} (POPULATION_FIELD).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The population of zone {zones} is unknown: it is not learned from, and its cells are NULL.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The predictors do not help beyond what chance gives in a search of this size (p = {p:.2g}).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The predictors do not help: plain ARIMA forecasts the test years better.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The predictors given</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The predictors help, beyond chance and beside plain ARIMA, in {helped} of {count} regions.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The predictors help, but only if their future is known.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The predictors help.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The predictors. A future with no interval around it is your scenario.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The ranking, every model's map, and the best model's errors.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The regions' polygons, for the map. Unset: the input's own, if it has any.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The regions, years and variables make {count:,} values, past the limit of {most:,}; filter the table to fewer regions or years, or choose fewer variables.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The residuals are autocorrelated (Ljung-Box p = {p:.3g}): the model misses some pattern.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The residuals are too few, or too even, to test.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The residuals show no autocorrelation (Ljung-Box p = {p:.3g}).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The same inputs and seed give the same numbers.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The same when spreading by area, %</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The scenario for {fields} has no effect on the chosen model; turn SEARCH off to fix the terms.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The scheduler at {address} has no workers; start some.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The series are too short to backtest {model}, so its bounds are a rule of thumb.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The series is too short for ORDER, so a lower order is chosen by AIC.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The series is too short for models with over {count} terms.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The series is too short for predictors.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The series is too short to hold out {asked} years, so {used} are held out.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The share of the variance that a factor must explain.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The sheets of {file} each hold a part of the population; set SHEET in readseries to one of: {sheets}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The six largest regions.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The table ends in {last}, so it cannot be forecast to {end}; choose a year from {low} to {high}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The test RMSE is what chose the model, so expect its error on new years to be larger.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The two tests disagree on {factors}: p is the R package's, which depends on where the target's zero lies, and p_shuffled does not.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The value in {place} is negative; correct it or leave it empty.</source>
      <translation>{place}中的值为负数；请更正或留空。</translation>
    </message>
    <message>
      <source>The winners beside plain ARIMA</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The zones lie so far apart that the raster would have {count:,} pixels; map them separately.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The zones of the training grid.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The zones with the model's sum before rescaling (sum, in-sample) and their people in the merged-zone test (merged, and by_area for comparison). Fields ending in _err are errors in people, and those in _re percentages.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The {count} largest are shown.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The {count} largest regions follow in full. The output tables hold the same for every region.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There are no factors to learn from, so the map can do little more than spread by area.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There are no neighbouring zones with people to test the map on, so its error is unknown.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There are no other variables to rank, so IMPORTANCE is empty; set VARIABLES.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There are too many cells to learn from all, so a sample of {count} zones is used.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There are {count} predictors; choose at most {most} in PREDICTORS.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There is no file {file}; check its path.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These are the largest {count:,}; the forecast table has them all.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These columns belong to no series: {fields}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These have rows of their own, and are given as the sums of their regions: {regions}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These ids in layer {layer} match no region, and get no forecast: {ids}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These regions are too short for {model}, and get a simpler model: {regions}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These regions end before {year}, and are forecast from their own last year: {regions}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These regions have no parent: {regions}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These regions have no polygon in layer {layer}: {ids}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These regions have no population in any year, and are left out: {names}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These regions have no population in any year, and get no forecast: {regions}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These zones do not show that the factors tell where people live, so they are spread by area.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These zones give the factors only some support ({trust:.0%}), so the map leans toward area.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>They are not normal (Shapiro-Wilk p = {p:.3g}), so the intervals are approximate.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>They could be normal (Shapiro-Wilk p = {p:.3g}).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This needs the Python library {package}, which did not load ({error}); get it with Plugins &gt; PopDecomp &gt; Install Libraries, or with: python -m pip install {package}</source>
      <translation>此操作需要 Python 库 {package}，但未能加载（{error}）；请通过“插件 &gt; PopDecomp &gt; 安装依赖库”获取，或运行：python -m pip install {package}</translation>
    </message>
    <message>
      <source>This result has no map; run Compare models with the output Population by model.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This result has no rows. Temporary layers are not saved with a project.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Tile size</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>To see or change its steps, right-click it in the toolbox and choose Edit a Copy of the Model.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Too few values differ to form strata, so q is 0: {factors}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Training RMSE</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Training grid</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Training zones</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>True count</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Turns a statistics office's table into one with a row for each region and year.

Give it the file as it was published. It finds the table among titles and footnotes, with the years down the side or across the top, reads thousands separators, flags and marks for missing values, and keeps the total where rows are split by sex or age.

The log says what was inferred and which option overrides it. Where the file could mean two things, the run stops and names the option that settles it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Turns census zones and open data into people per cell, in one step.

Give the zones, their population and any of the sources; buildings and land use help most. It builds the grid, measures the factors, learns from the zones' totals and keeps them. The log says how far to trust the map, and each cell gets 80% bounds.

For a whole country, skip the layer output and write the raster: the work then streams in tiles. For a batch of districts, set the cell size and the CRS, so that their grids line up.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Two outputs are both set to {path}; give each its own file.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Type to search, or select a region on the map.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Unrescaled sums, in-sample</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Unrescaled zone sums, in-sample: R² {r2:.3f}, MAPE {mape:.1f}% (leaving out {zeros} empty zones).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Unset: about a tenth of the smallest zone's area. For the grids of a batch to line up, set this and CRS, or a template. At most {vector:,} cells as a layer and {raster:,} as a raster.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Unset: all that are installed. {models}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Unset: all whose libraries are installed.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Unset: every numeric field but fid, the grid's own, and the results of an earlier run.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Unset: population.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Unset: the field with the same name as the population field.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Upper 80%</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Upper 95%</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Used</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Value</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Variable</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Variable importance</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>WINDOWS is "{text}"; give whole numbers from 2 to {most}, such as 3,4,5.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Water, runways and the like. A zone that is wholly excluded still keeps its people.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Weaker than either alone</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Weight of each point</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>What guides the map</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>What stands between a text file's cells.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Where no scenario gives them, these are forecast, and their error is in the intervals: {fields}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Where nobody lives</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Where people live: {layer}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Whole people</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Why it failed</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Window</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Windows</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Winners</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>With a class in the field category.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>With floors.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>With point, 1,234 is over a thousand; with comma, 1.234 is.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>With so many zones and factors, KNN tried only the Euclidean distance.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>With the forecast</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>With the forecast of {model}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>With zone_id and population.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>With {count} zones merged in pairs and split again, {ours:.1f}% of people were misplaced, against {by_area:.1f}% by area. Single cells are less sure than zones: see their bounds.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Within ±30%</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Without this measure: {models}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Year</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Year field</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Years</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Years after the table's last. A region that ends earlier is forecast from its own last year on.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Years are in the field {field} (YEAR_FIELD).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Years before {year} are left out, since many of them are missing.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Years head the sections of the table.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Years or dates. Unset: the field called year, or else the one that holds years, or else the headings.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Years run across the columns (LAYOUT): {fields}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Years to forecast</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Zone</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Zone density in people per km², cross-validated: ten folds for the paper's twelve models, whose settings were chosen on the same folds, and {folds} for the others.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Zone density, in-sample. These flatter a flexible model.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Zone errors</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Zone id field</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Zone {zones} has no forecast for {year}, so its cells are NULL.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Zone {zones} has no weight anywhere, or is wholly excluded, so its people are spread by area.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Zone {zones} is on several rows of {layer}, so its people could be counted twice; dissolve the layer by {field}, or use an id that differs if each row has its own count.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Zone {zones} of {layer} has no usable polygon, and is left out.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Zone {zones} of {layer} has people but no usable polygon; draw it or remove the row.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Zone {zones} overlaps another; each one's people are placed once.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Zones</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Zones by relative error of their sums, %</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Zones by relative error, in-sample, %</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Zones whose sum is within ±30%, %</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a blend of pooled growth models, weighted by backtest</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a recurrent neural network on a window of years</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>all zones have the same density</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>arima, arimax, regression, predictors, scenario, equation, residuals, forecast, aic</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>boosted trees on a window of years</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>covariates, zonal statistics, count points, line density, coverage, land use, buildings</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>dasymetric, disaggregate, downscale, census, regression</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>dasymetric, gridded population, disaggregate, downscale, census, where people live</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>empty</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>example, model, modeler, chain</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>field {field} of feature {row} in {layer}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>field {field} of layer {layer}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>field {field} of zone {zone} of {layer}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>field {field} of {table}, row {row} ({labels})</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>field {field}, row {row}, of layer {layer}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>fishnet, cells, squares, lattice</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>forecast, compare, backtest, error, mape, window, lstm, xgboost, importance</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>forecast, projection, population, time series, trend, arima, lstm, xgboost, interval</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>geodetector, feature selection, q statistic, covariates</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>geodetector, q statistic, stratified heterogeneity, factor, interaction, risk, ecological</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>import,open,statistics,office,census,csv,excel,spreadsheet,wide,long,tidy,unpivot</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>in row {row}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>it needs at least {fewest} zones</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>linear regression on a window of years</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>lines</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>long: a row for each region and year. years_across: a column for each year. regions_across: a row for each year and a column for each region.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>no</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>no factor differs between the zones</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>no worker is left</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>on so few zones it predicts no better than their mean</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>over +30%</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>over {low:+g}%</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>over {low:,.0f}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>p,1,q with p and q up to 2, such as 2,1,0. Unset: the best by AIC.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>p-value</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>pip finds these libraries installed, but their files are gone; reinstall QGIS.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>points</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>polygons</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>projection, future, forecast, grid, scenario, temporal</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>q of each pair of factors</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>sample, example, synthetic, tutorial</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the last ten years' change, carried on</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>under -30%</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>under {high:+g}%</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>under {high:,.0f}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>under {high}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>validation, accuracy, ranking, regression, cross-validation</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>within ±30%</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>yes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>zonal statistics, sum, people within, catchment, buffer, exposure, validate</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{algorithm}: {layer}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} populations are empty or marked as missing.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count} areas lie over no known cell, and get NULL.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count} more notes are in SUMMARY.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{field} has no value in any year.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{field} has no values, and so no forecast, in: {regions}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{field} has no values; choose another POPULATION_FIELD.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{field} is filled in for {years}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{field} is the population, which cannot predict itself; take it out of the predictors.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} could not be written; choose another folder.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} has a quotation mark that is never closed, or is no table; correct it in a text editor.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} has more than {most:,} cells; export only the regions and groups that you need.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} has no sheet {sheet}; set SHEET to one of: {sheets}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} holds more than {most} MB; export only the regions and groups that you need.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} is an archive or a workbook; unpack it, or end its name in .xlsx or .ods.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} is not text in {names}; save it as CSV in UTF-8, or set ENCODING in readseries.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{folder} could not be written ({error}); check its permissions and the free disk space.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{grid} covers as little as {share:.0%} of zone {zones}, whose people would be heaped on that part; use a grid that covers the zones, empty cells included, or select only the zones that it covers.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{layer} (selected or filtered features)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{layer} covers {share:.1%} of the cells; its factor is missing in the rest.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{layer} has over {most} different values, so they are not classes; give it under RASTERS.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{layer} has several bands; the first is used.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{layer} has too many cells for a vector layer; skip OUTPUT and set OUTPUT_RASTER.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{layer} has {count} classes: the {most} commonest get a field each, and the rest share one.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{layer} lacks the factors {factors}; extract the same factors for both grids.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{layer} spans {share:.0%} of the area's extent; the rest counts as having none of it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{layer}: {count} features have coordinates that are not finite, and are left out.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{layer}: {count} features have no {field}, and count as {value:g}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{layer}: {count} of {total} features lie outside the area or have no place, and are left out.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{level}% interval</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{level}%: {low} to {high}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{low:+g}% to {high:+g}%</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{low:,.0f} to {high:,.0f}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{low} and over</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{low} to {high}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{machine} has PopDecomp {theirs}, but this is {ours}; install the same on the whole cluster.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{metric} of density, cross-validated</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{metric} of density, in-sample</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{metric} of unrescaled sums, in-sample</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{misplaced:.1f}% of people are misplaced. MAPE and rel_error leave out {zeros} empty areas.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{model} (window of {years} years)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{model} failed: {reason}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{model} has neither coefficients nor importance.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{model} has no such estimate.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{model} made no map.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{model} was not fitted, as {reason}. Every cell gets the mean density, which spreads people by area.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{model}: coefficients on factors scaled from 0 to 1</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{model}: each factor's share of the gain</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{model}: {zones} zones are too few for {factors} factors, so ridge regression took its place.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{names} and {count} more</source>
      <translation>{names}及另外 {count} 项</translation>
    </message>
    <message>
      <source>{name} (volume)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{parameter} is in {crs}, where cells over {layer} would not be squares in true metres; use one such as {better}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{parameter} is not set; choose a field.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{parameter} is not set; choose one.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{parameter} is written as a GeoTIFF; end its name in .tif.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{parameter} takes {wanted}, but {layer} holds {found}; choose another layer.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{path} was cut short; check the free disk space.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{people:,.0f} people in {zones:,} zones, mapped with the model {model}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{population} by {model}, fitted to all years.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{python} did not start ({error}).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{region} is both a region and a parent in field {field}, but its population is not the sum of that parent's regions; give the parent another id, or leave out the region's rows.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{source}: class field</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{table} gives {region} a negative population in {year} ({value:.12g}); correct it or leave it empty.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{table} gives {region} two values of {field} for {year}, {first} in row {first_row} and {second} in row {second_row}; delete one, or set REGION_FIELD to a field that tells them apart.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{table} has headings and no figures; check the file.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{table} has no field {field}; choose one of: {fields}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{table} has no rows of figures in columns; check the file, or set SEPARATOR or SHEET in readseries.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{table} has no rows; check the file, the filter and the selection.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{table} has several figures for {region} in {year} ({first} and {second}), by {group} ({values}); set REGION_FIELD if those are regions, or in readseries keep one with FILTER or add them with SUM_FIELDS.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{table} has two columns headed {name}, with different figures; rename or delete one.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{table} mixes units in its field {field} ({units}); keep one with FILTER in readseries.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{table} runs from {first} to {last}, past the limit of {most} years; check its years.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{table} would make more than {most:,} values; split it, or delete the fields that you do not need.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{term} has the coefficient {value:+.4g}, against its expected sign</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{term} has the effect {value:+.4g} with the interaction, against its expected sign</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{term} is dropped: in the training years it is constant, or a straight line like the drift.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{term} is dropped: it has values for under half of the years.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{term} is dropped: it is collinear with {others}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{variable} in the largest regions.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{variable} in {region}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{zone}
Census: {census}
Predicted: {estimate}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>η is the regression's error, ε is white noise, and B steps back one period.</source>
      <translation type="unfinished" />
    </message>
  </context>
</TS>
