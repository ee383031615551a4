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
    """A page leaves out a script's docstring, which moves every line that a message cites. So the
    script is run once more, exactly as a reader would copy it."""
    jobs = {}
    for result in results:
        case = result.case
        if result.reproduced or (result.compiled and case.gb_id is None):
            prelude = () if case.gb_id else ("; ".join(_LOG_MORE),)
            changes = {"text": case.script.code, "prelude": prelude}
            jobs[case] = job_for(case, "compiled").model_copy(update=changes)
    reports = pool.run(jobs.values(), "Running the examples as they are shown")
    return {
        case.script.name: Run(reports[job], identifier).shown_text(case.gb_id)
        for case, job in jobs.items()
    }
