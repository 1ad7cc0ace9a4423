"""A system that says what it spends, rightly or with a fault. It also runs in another Python."""

import time

from word_memory import WordMemory

from memcheckup import Usage


class Spender(WordMemory):
    """A write is two model calls, of 1,000 tokens in and 200 out in all. A search is 50 and 10."""

    def __init__(self, fault=None, cost=None):
        super().__init__()
        self.fault, self.cost, self.calls = fault, cost, {}

    def add(self, user, session):
        super().add(user, session)
        self._spend(user, 600, 150)
        if self.fault != "background":
            self._spend(user, 400, 50)

    def search(self, user, query, k, now):
        self._spend(user, 50, 10)
        return super().search(user, query, k, now)

    def memories(self, user):
        self._spend(user, 7, 7)
        return super().memories(user)

    def wait_until_indexed(self, user):
        if self.fault == "background":
            time.sleep(0.05)
            self._spend(user, 800, 100)

    def take_usage(self, user):
        if self.fault == "running total":
            return self.calls.get(user, [])
        calls = self.calls.pop(user, [])
        if self.fault == "sometimes":
            return None if len(self.stored) % 2 else calls
        wrong = {
            "a dict": {"tokens": 5},
            "negative": [Usage(-1, 0)],
            "nan": [Usage(1, 1, float("nan"))],
        }
        return wrong.get(self.fault, calls)

    def _spend(self, user, tokens_in, tokens_out):
        self.calls.setdefault(user, []).append(Usage(tokens_in, tokens_out, self.cost))
