"""The twelve regressors of the Guangzhou study, each tuned by grid search on shared folds."""
