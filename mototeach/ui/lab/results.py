"""Gives an experiment's counts as a chart, as a verdict, and as a table for a spreadsheet."""

from mototeach.core.catalogues import _, ngettext, whole
from mototeach.learn.lab.bench import Bench
from mototeach.learn.lab.races import RaceExperiment
from mototeach.ui.components.spreadsheets import csv_text
from mototeach.ui.lab.words import label
from mototeach.ui.stage.chart_data import CHOSEN, PLAIN, Bar, BarChart


def chart(bench: Bench, *, with_answer: bool) -> BarChart:
    counts, exact = bench.counts, bench.experiment.exact(bench.seed) if with_answer else None
    bars = tuple(
        Bar(
            label(outcome),
            hits,
            whole(hits),
            CHOSEN if outcome == bench.guess else PLAIN,
            counts.tries * exact[outcome].hits / exact[outcome].cases if exact else None,
        )
        for outcome, hits in zip(bench.experiment.outcomes, counts.hits, strict=True)
    )
    if isinstance(bench.experiment, RaceExperiment):
        races = sum(counts.hits)
        title = ngettext("Wins in {many} race", "Wins in {many} races", races, many=whole(races))
    else:
        title = ngettext("{many} try", "{many} tries", counts.tries, many=whole(counts.tries))
    return BarChart(title, bars, top=4)


def progress(bench: Bench) -> str:
    """Says how many real rolls were typed, and how near they are to making the next try."""
    has, needs = bench.experiment.towards_next(bench.real_rolls)
    so_far = ngettext("{n} roll so far", "{n} rolls so far", len(bench.real_rolls)) + ". "
    if has == needs:
        return so_far + _("The next roll counts!")
    if needs > 1:
        return so_far + _("Low rolls in a row: {has} of {needs}.", has=has, needs=needs)
    return so_far


def verdict(bench: Bench) -> str:
    answer = bench.experiment.answer(bench.seed, bench.counts)
    if answer is None:
        return _("Too close to call. Run more races!")
    if answer == bench.guess:
        return _("Your guess was right: **{answer}**.", answer=label(answer))
    return _("A surprise! The answer is: **{answer}**.", answer=label(answer))


def as_csv(bench: Bench, *, with_answer: bool) -> str:
    """Writes the counts in whole numbers, since a spreadsheet may misread 1/6 or 0.5."""
    experiment, real, counts = bench.experiment, bench.real, bench.counts
    if isinstance(experiment, RaceExperiment):
        ridden = counts.tries * experiment.chances_a_try
        wins = zip(map(label, experiment.outcomes), counts.hits, strict=True)
        heading = _("Who"), _("Races won"), _("Races ridden")
        return csv_text([heading, *((who, won, ridden) for who, won in wins)])
    exact = experiment.exact(bench.seed) if with_answer else None
    rows: list[list[object]] = [[_("Result"), _("Times"), _("Out of"), _("With real dice")]]
    rows[0] += [_("Exact: ways"), _("Exact: out of")] if exact else []
    for index, outcome in enumerate(experiment.outcomes):
        rows.append([label(outcome), counts.hits[index], counts.tries, real.hits[index]])
        rows[-1] += [exact[outcome].hits, exact[outcome].cases] if exact else []
    return csv_text(rows)
