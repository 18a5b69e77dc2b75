<PAMDataset>
  <PAMRasterBand band="1">
    <Description>population</Description>
    <Histograms>
      <HistItem>
        <HistMin>-3.899355240631849</HistMin>
        <HistMax>82.30681366333738</HistMax>
        <BucketCount>10</BucketCount>
        <IncludeOutOfRange>0</IncludeOutOfRange>
        <Approximate>0</Approximate>
        <HistCounts>7|0|1|0|0|1|0|0|0|1</HistCounts>
      </HistItem>
    </Histograms>
    <Metadata>
      <MDI key="STATISTICS_MINIMUM">0.019106982275844</MDI>
      <MDI key="STATISTICS_MAXIMUM">78.38835144043</MDI>
      <MDI key="STATISTICS_MEAN">13.999999880418</MDI>
      <MDI key="STATISTICS_STDDEV">25.289944521293</MDI>
      <MDI key="STATISTICS_VALID_PERCENT">100</MDI>
    </Metadata>
  </PAMRasterBand>
  <PAMRasterBand band="2">
    <Description>young</Description>
    <Histograms>
      <HistItem>
        <HistMin>-0.6589711616630666</HistMin>
        <HistMax>13.90353499570629</HistMax>
        <BucketCount>10</BucketCount>
        <IncludeOutOfRange>0</IncludeOutOfRange>
        <Approximate>0</Approximate>
        <HistCounts>7|0|0|0|0|1|1|0|0|1</HistCounts>
      </HistItem>
    </Histograms>
    <Metadata>
      <MDI key="STATISTICS_MINIMUM">0.0029609363991767</MDI>
      <MDI key="STATISTICS_MAXIMUM">13.241602897644</MDI>
      <MDI key="STATISTICS_MEAN">2.9999999832595</MDI>
      <MDI key="STATISTICS_STDDEV">4.7391373040561</MDI>
      <MDI key="STATISTICS_VALID_PERCENT">100</MDI>
    </Metadata>
  </PAMRasterBand>
</PAMDataset>
