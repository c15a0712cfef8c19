"""Runs as JUnit XML: a suite for each run, and a case for each planned task."""

import re
from collections import Counter
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from nixbench.results.records import RunSummary, TrialResult

NOT_XML = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
TAGS = {"fail": "failure", "timeout": "failure", "error": "error"}
COUNTS = {"testcase": "tests", "failure": "failures", "error": "errors", "skipped": "skipped"}


def junit_xml(runs: Iterable[RunSummary], *, include_private: bool = False) -> bytes:
    root = Element("testsuites", name="nixbench")
    root.extend(_suite(run, run.metadata.private and not include_private) for run in runs)
    _count(root)
    indent(root)
    text = NOT_XML.sub("\ufffd", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()


def _suite(run: RunSummary, totals_only: bool) -> Element:
    about = run.metadata
    name = f"{about.agent_id} {run.run_id}"
    suite = Element("testsuite", name=name, timestamp=run.created_at[:19])
    properties = SubElement(suite, "properties")
    facts = {"agent": about.agent_id, "board": about.corpus_digest, "marks": ", ".join(run.marks)}
    for key, value in facts.items():
        SubElement(properties, "property", name=key, value=value)
    if totals_only:
        _add_totals(suite, run)
        return suite
    results = {result.task_id: result for result in run.tasks}
    for task_id, planned in run.planned.items():
        case = SubElement(suite, "testcase", name=task_id, classname=f"{planned.suite}.{planned.category}")
        if task_id in results:
            _fill(case, results[task_id])
        else:
            SubElement(case, "skipped", message="not run yet")
    _count(suite)
    return suite


def _add_totals(suite: Element, run: RunSummary) -> None:
    """A case for each task, so that the counts hold, in an order and with names that say nothing of the tasks."""
    tags = [TAGS.get(result.outcome, "") for result in run.tasks] + ["skipped"] * (
        len(run.planned) - len(run.tasks)
    )
    for number, tag in enumerate(sorted(tags), 1):
        case = SubElement(suite, "testcase", name=str(number), classname="private")
        if tag:
            SubElement(case, tag)
    _count(suite)


def _fill(case: Element, result: TrialResult) -> None:
    seconds = result.check.duration_seconds + (result.agent.duration_seconds if result.agent else 0)
    case.set("time", f"{seconds:.3f}")
    if not result.passed:
        problem = SubElement(case, TAGS[result.outcome], type=result.outcome, message=result.reason)
        # The evaluator's notes can quote hidden inputs, and a CI system shows this file to everyone.
        problem.text = f"Score {result.score:g} of {result.max_score:g}. Evidence: {result.result_dir}"


def _count(group: Element) -> None:
    found = Counter(element.tag for element in group.iter())
    for tag, attribute in COUNTS.items():
        group.set(attribute, str(found[tag]))
    group.set("time", f"{sum(float(case.get('time', 0)) for case in group.iter('testcase')):.3f}")
