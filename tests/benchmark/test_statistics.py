"""The report's statistics, against scipy, against counting, and by how often they cover."""

from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from generator.benchmark.reporting.statistics import all_drawn, bounded_mean


def each_alone(values):
    return np.asarray(values, float), np.arange(len(values))


@pytest.mark.parametrize(
    ("passes", "tasks"), [(0, 1), (1, 1), (0, 20), (1, 20), (13, 20), (20, 20)]
)
def test_with_one_attempt_a_task_it_is_the_exact_binomial_interval(passes, tasks):
    exact = stats.binomtest(passes, tasks).proportion_ci(0.95, "exact")
    values, groups = each_alone([1] * passes + [0] * (tasks - passes))
    assert bounded_mean(values, groups, 0, 1) == pytest.approx((passes / tasks, *exact), abs=1e-9)
    assert bounded_mean(values * 100, groups, 0, 100).low == pytest.approx(100 * exact.low)


def test_repeating_the_same_results_adds_no_confidence():
    values, groups = each_alone([1, 1, 0, 0.5, 1, 0])
    repeated = bounded_mean(np.tile(values, 500), np.tile(groups, 500), 0, 1)
    assert repeated == pytest.approx(bounded_mean(values, groups, 0, 1))


def test_the_fitted_beta_is_close_to_the_bound_that_it_stands_for():
    random = np.random.default_rng(1)
    values = random.beta(0.6, 0.4, 20)
    weights = random.dirichlet(np.ones(21), 100_000)
    low, high = (
        np.quantile(weights @ np.append(values, bound), share)
        for bound, share in ((0, 0.025), (1, 0.975))
    )
    assert bounded_mean(*each_alone(values), 0, 1)[1:] == pytest.approx((low, high), abs=0.005)


def test_the_mean_is_over_attempts_whatever_the_groups_sizes():
    assert bounded_mean(np.array([1.0, 1, 1, 0]), np.array([0, 0, 0, 1]), 0, 1).mean == 0.75


def mean_difference(leads, groups, most):
    return bounded_mean(leads, groups, -most, most)


@pytest.mark.parametrize("changed", [0, 10, 35])
def test_one_changed_attempt_hardly_moves_the_interval_of_a_difference(changed):
    # Ten tasks of twenty have the same lead, and one attempt in sixty makes that eleven or nine.
    leads = np.array([1, 1, 1] * 10 + [1, 1, 0] * 6 + [1, 0, 0] * 4, float)
    groups = np.repeat(np.arange(20), 3)
    before = mean_difference(leads, groups, 1)
    leads[changed] = 1 - leads[changed]
    assert mean_difference(leads, groups, 1) == pytest.approx(before, abs=1.5 / 60)


def test_a_difference_without_spread_is_not_taken_for_certain():
    # A chance of 2.5% that six tasks in a row hide one on which the other agent wins.
    unseen = 1 - 0.025 ** (1 / 6)
    assert mean_difference(*each_alone([1] * 6), 1) == pytest.approx((1, 1 - 2 * unseen, 1))
    mean, low, high = mean_difference(*each_alone([0] * 6), 1)
    assert mean == 0 and low == pytest.approx(-high) and high > 0.3


@pytest.mark.parametrize("won", [1, 4, 7])
def test_a_few_wins_among_ties_show_a_lead_only_if_the_sign_test_does(won):
    lead = mean_difference(*each_alone([1] * won + [0] * (20 - won)), 1)
    assert (lead.low > 0) == (stats.binomtest(won, won).pvalue < 0.05)


def test_pass_at_k_and_pass_hat_k_equal_a_count_over_every_choice_of_runs():
    for passes in range(7):
        runs = [True] * passes + [False] * (6 - passes)
        for k in range(1, 7):
            choices = list(combinations(runs, k))
            every, none = all_drawn(np.array([passes, 6 - passes]), np.array([6, 6]), k)
            assert every == pytest.approx(np.mean([all(choice) for choice in choices]))
            assert 1 - none == pytest.approx(np.mean([any(choice) for choice in choices]))


def simulated(random, shape, sizes):
    """Each task has a chance of its own, drawn from a beta distribution."""
    groups = np.repeat(np.arange(len(sizes)), sizes)
    return random.beta(*shape, len(sizes))[groups], groups


@pytest.mark.parametrize("shape", [(0.3, 0.3), (2, 3), (0.1, 2)], ids=str)
@pytest.mark.parametrize("sizes", [[15] * 20, [15] * 5, [5, 15, 60] * 5], ids=len)
def test_intervals_cover_the_true_rate_where_a_plain_binomial_one_does_not(shape, sizes):
    random, truth = np.random.default_rng(3), shape[0] / sum(shape)
    grouped = plain = 0
    for _ in range(400):
        chances, groups = simulated(random, shape, sizes)
        passes = (random.random(len(chances)) < chances).astype(float)
        _, low, high = bounded_mean(passes, groups, 0, 1)
        grouped += low <= truth <= high
        _, low, high = bounded_mean(*each_alone(passes), 0, 1)
        plain += low <= truth <= high
    assert grouped / 400 >= 0.95 > plain / 400


@pytest.mark.parametrize("sizes", [[1] * 20, [15] * 20, [5, 15, 60] * 5], ids=sum)
@pytest.mark.parametrize("shape", [(0.7, 0.7), (0.1, 2)], ids=str)
def test_intervals_cover_the_true_difference(shape, sizes):
    random, covered, truth = np.random.default_rng(4), 0, 0.3 * shape[0] / sum(shape)
    for _ in range(500):
        chances, groups = simulated(random, shape, sizes)
        first, second = random.random((2, len(chances))) < [chances, 0.7 * chances]
        _, low, high = mean_difference(first.astype(float) - second, groups, 1)
        covered += low <= truth <= high
    assert covered / 500 >= 0.95


@pytest.mark.parametrize("tasks", [5, 20, 60])
@pytest.mark.parametrize("rare", [0.03, 0.1, 0.5])
def test_intervals_cover_a_difference_that_rare_tasks_reverse(rare, tasks):
    """The first agent leads a little on most tasks, and loses outright on a few."""
    random, covered, truth = np.random.default_rng(5), 0, (1 - rare) * 0.2 - rare
    for _ in range(500):
        leads = np.where(random.random(tasks) < rare, -1, random.binomial(5, 0.2, tasks) / 5)
        _, low, high = mean_difference(*each_alone(leads), 1)
        covered += low <= truth <= high
    assert covered / 500 >= 0.95
