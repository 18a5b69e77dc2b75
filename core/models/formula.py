"""The form of the default model, and its derivatives.

    log density = Σ power × log(Σ exp(rate) × amount)  +  Σ effect × value

Each inner sum is a mixture, such as the classes of one land-use layer. Its terms are additive, so a rate means the
same in a cell as in a zone. The other terms are multiplicative.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import prod

import numpy as np
from scipy import sparse

from ..monitor import SILENT, Monitor
from ..tables.table import Array

BLOCK = 8192  # cells whose working arrays stay in the processor's cache
_TERMS_AT_ONCE = 16  # as many as fill a line of that cache
_LARGEST = 1e15


@dataclass(frozen=True)
class Parameter:
    """Its prior mean is `offset` + `scale` × the product of the priors called `names`, or `offset` with no names.

    Its prior standard deviation is `sd_scale` × the one called `sd`. With no `sd`, the zones do not change it.
    """

    names: tuple[str, ...] = ()
    sd: str | None = None
    offset: float = 0
    scale: float = 1
    sd_scale: float = 1

    def prior_mean(self, means: Mapping[str, float]) -> float:
        return self.offset + (self.scale * prod(means[name] for name in self.names) if self.names else 0)

    def prior_sd(self, sds: Mapping[str, float]) -> float:
        return self.sd_scale * sds[self.sd] if self.sd else 0


@dataclass(frozen=True)
class Term:
    """`compute` takes the cells' values as (columns, cells). `covariates` are the places of those it speaks for."""

    parameter: int
    compute: Callable[[Array], Array]
    covariates: tuple[int, ...] = ()


@dataclass(frozen=True)
class Mixture:
    terms: tuple[Term, ...]
    power: int

    @property
    def rates(self) -> list[int]:
        return [term.parameter for term in self.terms]


@dataclass(frozen=True)
class Formula:
    """`fill` stands in for each column's missing values."""

    parameters: tuple[Parameter, ...]
    mixtures: tuple[Mixture, ...]
    effects: tuple[Term, ...]
    fill: Array

    def prior_mean(self, means: Mapping[str, float]) -> Array:
        return np.array([parameter.prior_mean(means) for parameter in self.parameters], float)

    def prior_sd(self, sds: Mapping[str, float]) -> Array:
        return np.array([parameter.prior_sd(sds) for parameter in self.parameters], float)

    def design(self, values: Array, monitor: Monitor = SILENT) -> "TermValues":
        groups = [*(mixture.terms for mixture in self.mixtures), self.effects]
        arrays = [np.empty((len(values), len(terms)), np.float32) for terms in groups]
        for block in monitor.quiet().slices(len(values), BLOCK):
            columns = values[block].T.copy()
            np.copyto(columns, self.fill[:, None], where=~np.isfinite(columns))
            columns.clip(-_LARGEST, _LARGEST, out=columns)
            for terms, array in zip(groups, arrays, strict=True):
                for start in range(0, len(terms), _TERMS_AT_ONCE):
                    some = slice(start, start + _TERMS_AT_ONCE)
                    array[block, some] = np.transpose([term.compute(columns) for term in terms[some]])
        return TermValues(self, arrays[:-1], arrays[-1])


@dataclass(frozen=True)
class TermValues:
    """The terms of some cells, as (cells, terms): the `amounts` of each mixture, and the `values` of the effects."""

    formula: Formula
    amounts: list[Array]
    values: Array

    def density(self, parameters: Array) -> Array:
        """By cell, in no particular unit."""
        logs = _weighted_sum(self.values, parameters[self._effects]).astype(float)
        for mixture, amounts in zip(self.formula.mixtures, self.amounts, strict=True):
            logs += parameters[mixture.power] * np.log(_mixed(amounts, parameters[mixture.rates]))
        return np.exp(logs.clip(-70, 70))

    def slopes(self, parameters: Array, weights: sparse.csr_array) -> Array:
        """(sums, parameters): the derivatives of `weights` @ log density, for `weights` of (sums, cells)."""
        weights, slopes = weights.astype(np.float32), np.zeros((weights.shape[0], len(parameters)))
        np.add.at(slopes.T, self._effects, (weights @ self.values).T)
        for mixture, amounts in zip(self.formula.mixtures, self.amounts, strict=True):
            rates = parameters[mixture.rates]
            total = _mixed(amounts, rates)
            shared = sparse.csr_array(
                (weights.data / total[weights.indices], weights.indices, weights.indptr), weights.shape
            )
            slopes[:, mixture.power] += weights @ np.log(total)
            np.add.at(slopes.T, mixture.rates, ((shared @ amounts) * np.exp(rates) * parameters[mixture.power]).T)
        return slopes

    def gains(self, parameters: Array, weight: Array, covariates: int) -> Array:
        """By covariate: the variance that its terms give to log density, over cells of this `weight`.

        A mixture's variance goes to its terms by how much their shares of it vary.
        """
        weight, gains = (weight / weight.sum()).astype(np.float32), np.zeros(covariates)

        def variance(values: Array) -> Array:
            mean, blocks = weight @ values, SILENT.slices(len(values), BLOCK // 8)
            return np.sum([weight[block] @ (values[block] - mean) ** 2 for block in blocks], axis=0)

        by_term = list(zip(self.formula.effects, variance(self.values) * parameters[self._effects] ** 2, strict=True))
        for mixture, amounts in zip(self.formula.mixtures, self.amounts, strict=True):
            rates = parameters[mixture.rates]
            total = _mixed(amounts, rates)
            shares = variance(amounts * np.exp(rates).astype(np.float32) / total[:, None])
            shares *= [bool(term.covariates) for term in mixture.terms]
            whole = variance(np.log(total)) * parameters[mixture.power] ** 2
            by_term += zip(mixture.terms, whole * shares / (shares.sum() or 1), strict=True)
        for term, gain in by_term:
            gains[list(term.covariates)] += gain / max(len(term.covariates), 1)
        return gains

    @property
    def _effects(self) -> Array:
        return np.array([term.parameter for term in self.formula.effects], np.intp)


def _mixed(amounts: Array, rates: Array) -> Array:
    return np.maximum(_weighted_sum(amounts, np.exp(rates)), np.float32(1e-20))


def _weighted_sum(array: Array, weights: Array) -> Array:
    # Unlike a matrix product, einsum rounds each cell alike whatever the other cells and the number of threads.
    return np.einsum("ct,t->c", array, weights.astype(np.float32))
