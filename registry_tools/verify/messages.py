"""What torch prints for each script as a page shows it."""

from collections.abc import Iterable

from registry_tools.execution.pool import Pool
from registry_tools.messages.identify import Identifier
from registry_tools.verify.cases import CaseResult
from registry_tools.verify.running import job_for
from registry_tools.verify.runs import Run

_LOG_MORE = (
    "import logging, os, torch",
    'os.environ.pop("TORCH_LOGS", None)',  # it would overrule the next line
    "torch._logging.set_logs(graph_breaks=True, recompiles=True)",
    # Only what reaches Dynamo's logger is kept.
    'skips = logging.getLogger("torch._inductor.cudagraph_utils.__cudagraphs")',
    'skips.parent = logging.getLogger("torch._dynamo")',
)


def shown_messages(
    results: Iterable[CaseResult], pool: Pool, identifier: Identifier
) -> dict[str, str]:
    """Return torch's message for each script, by the script's name.

    Only a scenario is run again, since its message is in a log that is otherwise off.
    """
    runs, jobs = {}, {}
    for result in results:
        case = result.case
        if result.compiled and case.gb_id is None:
            changes = {"prelude": ("; ".join(_LOG_MORE),)}
            jobs[case] = job_for(case, "compiled").model_copy(update=changes)
        elif result.compiled and result.reproduced:
            runs[case] = result.compiled
    reports = pool.run(jobs.values(), "Running the scenarios with more logs")
    runs |= {case: Run(reports[job], identifier) for case, job in jobs.items()}
    return {case.script.name: run.shown_text(case.gb_id) for case, run in runs.items()}
