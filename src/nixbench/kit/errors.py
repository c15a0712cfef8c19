"""The ways in which judging a criterion can end, other than well."""

NOT_BUILT = "not judged, since it needs a build"


class Unmet(Exception):
    """The candidate fails the criterion."""


class Unjudged(BaseException):
    """The judge can't decide the criterion, which is then unmet and recorded as `unjudged`.

    It is no `Exception`, so that a judge's own handlers don't turn it into a decision.
    """


class EvaluatorFault(BaseException):
    """The evaluator is broken, whatever the candidate. No handler in a judge may swallow this."""
