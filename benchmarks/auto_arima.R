# auto.arima on every set of one or two predictors, without and with the interaction.
# Rscript auto_arima.R TRAINING.csv FIRST SECOND
suppressMessages(library(forecast))
arguments <- commandArgs(trailingOnly = TRUE)
series <- read.csv(arguments[1])
predictors <- setdiff(names(series), c("year", "population"))
series$product <- series[[arguments[2]]] * series[[arguments[3]]]
sets <- c(as.list(predictors), combn(predictors, 2, simplify = FALSE))
for (set in c(sets, lapply(sets, c, "product"))) {
  fit <- auto.arima(
    series$population, xreg = as.matrix(series[set]), d = 1, max.p = 2, max.q = 2,
    ic = "aic", seasonal = FALSE, stepwise = FALSE, approximation = FALSE
  )
  cat(paste(set, collapse = ";"), fit$aic, "\n")
}
