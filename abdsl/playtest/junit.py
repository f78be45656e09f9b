"""Scenario results as JUnit XML, which CI services can show."""

import re
from collections.abc import Iterable
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from abdsl.diagnostics.model import Diagnostic
from abdsl.playtest.scenarios import Outcome

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def outcomes_as_junit(outcomes: Iterable[Outcome]) -> str:
    """One suite for each pack, and one case for each scenario."""
    root = Element("testsuites")
    for pack, group in groupby(outcomes, lambda outcome: outcome.scenario.pack):
        suite = SubElement(root, "testsuite", name=pack)
        for outcome in group:
            span = outcome.scenario.span
            case = _case(suite, outcome.scenario.name, span.file, span.line)
            if not outcome.passed:
                failure = SubElement(case, "failure", message=outcome.message or "")
                failure.text = f"{outcome.failed_at}: {outcome.message}"
    return _written(root)


def diagnostics_as_junit(diagnostics: Iterable[Diagnostic]) -> str:
    """The errors that kept the scenarios from running, one case each."""
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", name="validation")
    for each in diagnostics:
        if each.severity == "error":
            case = _case(suite, f"{each.code} at {each.span}", each.span.file, each.span.line)
            SubElement(case, "error", message=each.message, type=each.code).text = str(each)
    return _written(root)


def _case(suite: Element, name: str, file: str, line: int) -> Element:
    classname = suite.attrib["name"]
    return SubElement(suite, "testcase", name=name, classname=classname, file=file, line=str(line))


def _written(root: Element) -> str:
    for group in (root, *root):
        for attribute, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            group.set(attribute, str(len(list(group.iter(tag)))))
    indent(root)
    text = _NOT_XML.sub("\ufffd", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}'
