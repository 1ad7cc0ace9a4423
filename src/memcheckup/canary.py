"""Assigns users to the canary by a stable hash, so that no table of assignments is needed."""

import hashlib


def in_canary(user_id: str, share: float = 0.05, salt: str = "") -> bool:
    """Whether this user gets the canary. The answer is the same in any process, for ever.

    Take the SHA-256 of the UTF-8 text `salt + ":" + user_id`, and read its first four bytes as
    a big-endian unsigned integer. The user is in if that is less than `share` × 2³². So a larger
    share keeps everyone who was in a smaller one, and another salt draws other users.
    """
    if not isinstance(user_id, str):
        raise TypeError(f"user_id must be text, as in the log, not {type(user_id).__name__}")
    if not 0 <= share <= 1:
        raise ValueError(f"share must be from 0 to 1 (0.05 is 5%), not {share}")
    digest = hashlib.sha256(f"{salt}:{user_id}".encode()).digest()
    return int.from_bytes(digest[:4], "big") < share * 2**32
