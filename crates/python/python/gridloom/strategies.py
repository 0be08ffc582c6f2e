"""Policies and brokers in Python, and how strategies name them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeAlias

from ._native import Job, Queue, Scenario, Site, SiteState
from .settings import with_settings

Sequence.register(Queue)


class Policy(ABC):
    """A local policy: it decides which of a site's queued jobs start, and when.

    Give `simulate` the class, and each site of each run gets an instance of its own. Give it an instance, and that
    one serves them all. Results call it by its `name`, or else by that of its class.
    """

    name: str = ""

    @abstractmethod
    def schedule(self, site: Site) -> None:
        """Starts any number of jobs, by `site.start(job)`.

        It is called after the ends and arrivals of an instant, if the site is up and has jobs in its queue.
        """


class Broker(ABC):
    """A broker: it sends each arriving job to a site. It is given and named as a `Policy` is."""

    name: str = ""

    @abstractmethod
    def choose(self, job: Job, sites: list[SiteState]) -> SiteState:
        """Returns one of `sites`. They are those that are wide enough, without any that is down while another is up."""


PolicyCode: TypeAlias = Policy | type[Policy]
BrokerCode: TypeAlias = Broker | type[Broker]
Strategy: TypeAlias = str | PolicyCode | BrokerCode | tuple[str | BrokerCode, str | PolicyCode]
Strategies: TypeAlias = str | PolicyCode | BrokerCode | Iterable[Strategy]
Policies: TypeAlias = Mapping[str, Mapping[str, object] | Policy | Callable[[], Policy]]
Brokers: TypeAlias = Mapping[str, Broker | Callable[[], Broker]]


def _maker(code: object, kind: type) -> Callable[[], object]:
    if isinstance(code, kind):
        return lambda: code
    if callable(code):
        return code
    raise TypeError(f"{code!r} is not a gridloom.{kind.__name__}.")


def _is_a(code: object, kind: type) -> bool:
    return issubclass(code if isinstance(code, type) else type(code), kind)


class Definitions:
    """Adds policies and brokers to a scenario, each under a name of its own."""

    def __init__(self, scenario: Scenario, policies: Policies | None, brokers: Brokers | None) -> None:
        self.scenario = scenario
        self._code: dict[str, object] = {}
        for name, policy in (policies or {}).items():
            self._define(name, policy, Policy)
        for name, broker in (brokers or {}).items():
            self._define(name, broker, Broker)

    def _define(self, name: str, code: object, kind: type) -> None:
        self._code[name] = code
        if kind is Broker:
            self.scenario = self.scenario.with_broker(name, _maker(code, kind))
        elif isinstance(code, Mapping):
            self.scenario = with_settings(self.scenario, {f"policies.{name}": code})
        else:
            self.scenario = self.scenario.with_policy(name, _maker(code, kind))

    def _is_taken(self, name: str) -> bool:
        def folded(text: str) -> str:
            return "".join(filter(str.isalnum, text.lower()))

        return folded(name) in map(folded, self._code)

    def _name_of(self, part: object, kind: type) -> str:
        if isinstance(part, str):
            return part
        if not _is_a(part, kind):
            raise TypeError(f"{part!r} is not a name or a gridloom.{kind.__name__}.")
        for name, code in self._code.items():
            if code is part:
                return name
        stem: str = getattr(part, "name", "") or (part if isinstance(part, type) else type(part)).__name__.lstrip("_")
        name = stem
        number = 1
        while self._is_taken(name):
            number += 1
            name = f"{stem}_{number}"
        self._define(name, part, kind)
        return name

    def _strategy_name(self, strategy: Strategy) -> str:
        if isinstance(strategy, tuple):
            broker, policy = strategy
            return f"{self._name_of(broker, Broker)}-{self._name_of(policy, Policy)}"
        if _is_a(strategy, Broker):
            return f"{self._name_of(strategy, Broker)}-EASY"
        return self._name_of(strategy, Policy)

    def with_strategies(self, strategies: Strategies) -> Scenario:
        """Returns the scenario that compares these. A pair of a broker and a policy must stand inside a list."""
        if isinstance(strategies, str | Policy | Broker | type):
            strategies = [strategies]
        names = [self._strategy_name(strategy) for strategy in strategies]
        return self.scenario.with_strategies(names)
