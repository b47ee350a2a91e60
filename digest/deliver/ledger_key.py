"""The secret from which the ledger's keys are made. It is neither the mail password nor in the cache."""

import hmac
import os
import secrets

from digest.config.home import Home
from digest.errors import UsageError

VARIABLE = "DIGEST_LEDGER_KEY"
FILE = ".secrets/ledger-key"
SHORTEST = 16


def ledger_secret(home: Home, dry_run: bool) -> bytes:
    """From the environment, or else from the home's file, which is made if it is missing."""
    if given := os.environ.get(VARIABLE, "").strip():
        if len(given) < SHORTEST:
            raise UsageError(
                f"{VARIABLE} is so short that it could be guessed. Use what `openssl rand -hex 32` prints."
            )
        return given.encode()
    file = home.root / FILE
    if file.exists() and (stored := file.read_bytes().strip()):
        return stored
    secret = secrets.token_hex()
    if not dry_run:
        file.parent.mkdir(mode=0o700, exist_ok=True)
        (file.parent / ".gitignore").write_text("*\n")  # whatever the home's own says
        file.write_text(f"{secret}\n")
    return secret.encode()


def keyed(secret: bytes, address: str) -> str:
    """With no address, a fingerprint of the secret."""
    return hmac.digest(secret, address.lower().encode(), "sha256")[:12].hex()
