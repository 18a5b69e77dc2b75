"""The detectors against textbook formulas and scipy, the strata, the honesty of p, and the algorithm."""

from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from support import read, refusal, run, scratch, write_csv

from popdecomp.core.geodetector import detectors
from popdecomp.core.geodetector.selection import select_factors
from popdecomp.core.geodetector.strata import METHODS, stratify_all
from popdecomp.core.monitor import Monitor

OUTPUTS = ("INTERACTIONS", "RISK", "RISK_TESTS", "ECOLOGICAL")


def villages(rows=200):
    random = np.random.default_rng(1)
    soil, basin = random.integers(1, 5, rows), random.choice(["north", "=south", "餐"], rows)
    height, noise = random.uniform(0, 900, rows), random.normal(size=rows)
    rate = 5 + 0.4 * soil + (basin == "north") + height / 300 + random.normal(0, 0.5, rows)
    return pd.DataFrame({"rate": rate, "soil": soil, "basin": basin, "height": height, "noise": noise})


def detect(frame, **inputs):
    outputs = {name: scratch(f"{name}.gpkg") for name in OUTPUTS}
    result = run("geodetector", INPUT=write_csv(frame), TARGET_FIELD="rate", **outputs, **inputs)
    return {name: read(result[name]) for name in ("OUTPUT", *OUTPUTS)}, result.log


def plain_q(frame, *by):
    within = frame.rate - frame.groupby(list(by)).rate.transform("mean")
    return 1 - (within**2).sum() / ((frame.rate - frame.rate.mean()) ** 2).sum()


def strata_of(values, method, classes=5):
    return stratify_all({"x": np.asarray(values, float)}, np.arange(len(values), dtype=float), method, classes)[0]


def test_all_four_detectors_match_their_formulas():
    frame = villages()
    tables, _ = detect(frame, FACTORS=["soil", "basin"], STRATA="as_given")
    for row in tables["OUTPUT"].itertuples():
        q, groups = plain_q(frame, row.factor), frame.groupby(row.factor).rate
        means, sizes, count = groups.mean(), groups.size(), groups.ngroups
        centrality = ((means**2).sum() - (np.sqrt(sizes) * means).sum() ** 2 / 200) / frame.rate.var()
        p = stats.ncf.sf((200 - count) * q / ((count - 1) * (1 - q)), count - 1, 200 - count, centrality)
        assert (row.q, row.p, row.strata) == pytest.approx((q, p, count))
    assert tables["INTERACTIONS"].q.tolist() == pytest.approx([plain_q(frame, "soil", "basin")])
    ratio = tables["OUTPUT"].q.max() / tables["OUTPUT"].q.min()
    assert tables["ECOLOGICAL"].significant.tolist() == [ratio > stats.f.ppf(0.9, 199, 199)]
    risk = tables["RISK"].query("factor == 'soil'")
    assert risk["mean"].tolist() == pytest.approx(frame.groupby("soil").rate.mean().tolist())
    soils = [group for _, group in frame.groupby("soil").rate]
    welch = [stats.ttest_ind(a, b, equal_var=False).pvalue for a, b in combinations(soils, 2)]
    assert tables["RISK_TESTS"].query("factor == 'soil'").p.tolist() == pytest.approx(welch)
    assert risk.differs.iloc[0] == "; ".join(str(2 + i) for i in range(3) if welch[i] < 0.05)


@pytest.mark.parametrize(
    ("q", "kind"),
    [
        (0.1, "weaken_nonlinear"),
        (0.25, "weaken_univariate"),
        (0.4, "enhance_bivariate"),
        (0.5, "independent"),
        (0.6, "enhance_nonlinear"),
    ],
)
def test_the_five_kinds_of_interaction(q, kind):
    assert detectors.interaction_kind(q, 0.2, 0.3) == kind


@pytest.mark.parametrize("method", [*METHODS, "optimal"])
def test_a_factor_that_is_mostly_zero_has_its_zeros_apart_and_the_rest_divided(method):
    factor = strata_of(np.r_[np.zeros(900), np.linspace(1, 50, 100)], method)
    assert factor.labels[0] == "0" and np.bincount(factor.codes)[0] == 900
    assert len(factor.labels) == 5 or method == "optimal"


def test_each_method_cuts_where_it_should():
    values = [1, 2, 3, 4, 5, 6, 20, 21, 22, 28, 60, 61]
    sizes = {method: np.bincount(strata_of(values, method, 3).codes).tolist() for method in METHODS}
    assert sizes == {"quantile": [4, 4, 4], "natural_breaks": [6, 4, 2], "equal_interval": [7, 3, 2]}


@given(
    st.lists(st.integers(-3, 40), min_size=1, max_size=60), st.sampled_from([*METHODS, "optimal"]), st.integers(2, 9)
)
def test_strata_follow_the_order_of_values_and_never_split_a_tie(values, method, classes):
    values = np.sort(np.clip(values, 0, 30))
    factor = strata_of(values, method, classes)
    assert set(np.diff(factor.codes)) <= {0, 1} and not np.diff(factor.codes)[np.diff(values) == 0].any()
    assert np.bincount(factor.codes).min() >= min(2, len(values)) and len(set(factor.labels)) == factor.codes[-1] + 1


@pytest.mark.parametrize("kind", ["normal", "shifted", "zone_density"])
def test_optimal_passes_about_one_noise_factor_in_twenty(kind):
    random, p = np.random.default_rng(0), []
    for seed in range(10):
        zone = random.choice(100, 1000, p=random.dirichlet(np.ones(100)))
        normal = random.normal(size=1000)
        target = {"normal": normal, "shifted": 1e6 + normal, "zone_density": random.lognormal(8, 1.5, 100)[zone]}[kind]
        noise = random.lognormal(size=(60, 1000)) * (random.random((60, 1000)) < random.choice([0.05, 0.4, 1], (60, 1)))
        p += select_factors(dict(enumerate(noise)), target, 0, 0.05, seed).columns["p"].tolist()
    assert 0.025 < np.mean(np.array(p) < 0.05) < 0.075 and 0.44 < np.mean(p) < 0.56


def test_row_order_and_the_targets_units_change_nothing():
    frame = villages()
    moved = frame.sample(frac=1, random_state=0).assign(rate=lambda rows: 1000 * rows.rate + 1e6)
    first, second = detect(frame)[0]["OUTPUT"], detect(moved)[0]["OUTPUT"]
    pd.testing.assert_frame_equal(first, second)
    assert first.factor.tolist() == ["soil", "height", "noise"] and (first.p < 0.05).tolist() == [True, True, False]


def test_missing_values_leave_out_only_their_own_rows():
    frame = villages().astype({"soil": float}).assign(empty=np.nan, flat=3)
    frame.loc[:19, "soil"], frame.loc[190:, "rate"], frame.loc[50:54, "basin"] = np.nan, np.nan, ""
    for method in ("optimal", "quantile", "as_given"):
        tables, log = detect(frame, FACTORS=["soil", "basin", "empty", "flat"], STRATA=method)
        found = tables["OUTPUT"]
        assert found.n.tolist() == [170, 185, 0, 190] and "10 rows" in log and "empty, flat" in log
        assert found.q.tolist()[2:] == [0, 0] and found.p.tolist()[2:] == [1, 1]
    assert found.q[0] == pytest.approx(plain_q(frame[20:190], "soil"))


def test_when_nothing_passes_the_log_names_the_nearest():
    frame, warnings = villages(), []
    factors = {name: frame[name].to_numpy(float) for name in ("noise", "height")}
    assert select_factors(factors, frame.rate.to_numpy(), 0.1, 0.0005).columns["kept"].tolist() == [False, True]
    table = select_factors(factors, frame.rate.to_numpy(), 0.99, 0.05, 0, Monitor(warn=warnings.append))
    assert not table.columns["kept"].any() and "The nearest: height" in warnings[0]
    assert "The nearest: noise" in detect(frame, FACTORS=["noise"])[1]


def test_a_constant_target_keeps_no_factor():
    table = select_factors({"x": np.arange(50.0)}, np.full(50, 0.1), 0.1, 0.05)
    assert [table.columns[name][0] for name in ("q", "p", "kept")] == [0, 1, False]


def test_bad_tables_are_refused_with_the_cause():
    def refused(frame, **inputs):
        return refusal("geodetector", INPUT=write_csv(frame), TARGET_FIELD="rate", **inputs)

    mistyped = villages().astype({"height": object})
    mistyped.loc[6, "height"] = "about 40"
    assert "about 40" in refused(mistyped) and "height" in refused(mistyped, FACTORS=["height"])
    assert "same in every row" in refused(villages().assign(rate=2))
    assert "at least 4" in refused(villages(3))
    assert "no factor" in refused(villages()[["rate", "basin"]])
    assert "600 strata" in refused(villages(600), STRATA="as_given", RISK=scratch("risk.gpkg"))


def test_a_title_above_the_headings_changes_nothing():
    path = Path(write_csv(villages().round(2)))
    clean = read(run("geodetector", INPUT=str(path), TARGET_FIELD="rate")["OUTPUT"])
    titled = Path(scratch("titled.csv"))
    titled.write_text("Rates by village\n\n" + path.read_text(encoding="utf-8"), encoding="utf-8")
    pd.testing.assert_frame_equal(read(run("geodetector", INPUT=str(titled), TARGET_FIELD="rate")["OUTPUT"]), clean)
