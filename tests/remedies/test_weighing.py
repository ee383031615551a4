"""Which remedy is worth keeping, and which parts are worth compiling, from given measurements."""

from types import SimpleNamespace

import pytest

from registry_tools.remedies.kinds.regions import regions_of
from registry_tools.remedies.model import Aim, Plan, Remedy
from registry_tools.remedies.search import Search
from registry_tools.remedies.timing import Cost
from registry_tools.remedies.weighing import weigh

SETTING = Remedy("a", "setting", Aim(gb_id="GB0124"))
BOUNDARY = Remedy("b", "boundary", Aim())
RECOMPILE = SimpleNamespace(hit_limit=False, compiles=[None])


def run(
    remedy=None, *, seconds=10, cpu=None, step=1, eager=1, share=1, breaks=0, nodes=100, **more
):
    ratios = [step / eager * noise for noise in (0.99, 1, 1.01)]
    kind = {
        "unit": "f",
        "calls": 1,
        "eager": eager,
        "ratios": ratios,
        "operator_seconds": (1, 1 - share),
    }
    facts = {
        "calls": 5,
        "last_calls": {},
        "died_compiling": False,
        "frames": 1,
        "recompiles": [],
    } | more
    return SimpleNamespace(
        plan=Plan((remedy,) if remedy else ()),
        cost=Cost(seconds, cpu or seconds, (1, nodes), [], [kind]),
        report=SimpleNamespace(frames_compiled=facts.pop("frames")),
        breaks=[None] * breaks,
        **facts,
    )


@pytest.mark.parametrize(
    ("before", "after", "is_better", "words"),
    [
        (run(), run(BOUNDARY, seconds=2, nodes=10), True, "compiling 10.00 to 2.00 s"),
        (run(), run(BOUNDARY, seconds=2), False, "saves nothing"),
        (run(), run(BOUNDARY, seconds=1, nodes=10, share=0.3), False, "only compiles less"),
        (run(), run(BOUNDARY, seconds=6, nodes=60, share=0.6), False, "saves nothing"),
        (run(), run(BOUNDARY, seconds=2, nodes=10, step=2), True, "meet at 8 steps"),
        (run(calls=9), run(BOUNDARY, seconds=2, nodes=10, step=2), False, "meet at 8 steps"),
        (run(last_calls={"": 5}), run(BOUNDARY, seconds=2, nodes=9, step=2), False, "meet at 8"),
        (run(), run(SETTING, seconds=60, step=0.5), True, "meet at 100 steps"),
        (run(breaks=1), run(SETTING), True, "fewer breaks"),
        (run(breaks=1), run(SETTING, step=1.5), False, "costs time"),
        (run(breaks=1), run(SETTING, seconds=30), False, "costs time"),
        # The machine was busy: eager took twice as long too, and so did the compile but on the CPU.
        (run(breaks=1), run(SETTING, seconds=20, cpu=10, step=2, eager=2), True, "fewer breaks"),
        (run(breaks=2), run(BOUNDARY, breaks=1), False, "saves nothing"),
        (run(), run(SETTING), False, "saves nothing"),
        (run(frames=2, recompiles=[RECOMPILE]), run(SETTING), True, "fewer breaks or compiles"),
        # The recompile has only become the first compile of another frame, or of two.
        (run(frames=2, recompiles=[RECOMPILE]), run(SETTING, frames=2), False, "saves nothing"),
        (run(frames=2, recompiles=[RECOMPILE]), run(SETTING, frames=3), False, "saves nothing"),
    ],
)
def test_a_remedy_is_kept_for_the_time_that_it_saves(before, after, is_better, words):
    verdict = weigh(before, before, after)
    assert verdict.is_better == is_better and words in verdict.words


@pytest.mark.parametrize(
    ("together", "expected"),
    [({"step": 0.5}, ["a"]), ({"step": 0.5, "seconds": 2, "nodes": 10}, ["b", "a"])],
)
def test_a_boundary_is_not_kept_for_what_a_setting_saves(together, expected):
    given = {"b": {"breaks": 1}, "a": {"step": 0.5}, "ab": together}

    def trial(plan, _):
        found = run(**given["".join(sorted(each.name for each in plan.remedies))])
        found.plan = plan
        return found

    trials = SimpleNamespace(trial=trial, count=0, originals={}, progress=print, tell=print)
    reference = SimpleNamespace(fault_of=lambda _: None)
    marks = SimpleNamespace(numbers=lambda *_: {})
    examiner = SimpleNamespace(examine=lambda _: SimpleNamespace(objections=[]), marks=marks)
    search = Search(
        reference, trials, examiner, lambda _: [BOUNDARY, SETTING], False, [run(breaks=1)]
    )
    search.run()
    assert [each.name for each in search.kept[-1].plan.remedies] == expected
    assert (BOUNDARY.key in search.rejected) == (expected == ["a"])


def part(name, share, calls, graphs, *inside):
    sizes = {"size": 1000 * share / calls, "operators": share, "traced": share * graphs / calls}
    names = {"kind": "module", "module": "m", "name": name, "path": "m.py", "function": name}
    return (
        names
        | sizes
        | {"calls": calls, "graphs": graphs, "share": share, "inside": inside, "functions": []}
    )


def test_a_block_that_needs_a_graph_for_each_layer_gives_way_to_its_parts():
    def best(graphs):
        found = [
            part("Model", 1, 1, 1),
            part("Layer", 0.95, 12, graphs, "Model"),
            part("MLP", 0.55, 12, 1, "Model", "Layer"),
            part("Head", 0.05, 1, 1, "Model"),
        ]
        return [[each.name for each in region.parts] for region in regions_of(found, [])][:1]

    assert best(1) == [["Layer"]] and best(12) == [["MLP"]]
    assert regions_of([part("Model", 1, 1, 1), part("Body", 0.9, 1, 1, "Model")], []) == []
