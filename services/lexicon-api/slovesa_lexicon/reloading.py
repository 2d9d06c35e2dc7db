"""Keeping a web worker's dictionaries up to date with the operator's files."""

import logging
import time

import gevent

from slovesa_lexicon.lexicon import Lexicon

POLL_SECONDS = 0.25

log = logging.getLogger(__name__)


def start_reloading(lexicon: Lexicon) -> None:
    gevent.spawn(_keep_reloading, lexicon)


def _keep_reloading(lexicon: Lexicon) -> None:
    # Reading and indexing run in a real thread, so that the worker's requests are served meanwhile.
    in_thread = gevent.get_hub().threadpool.apply
    while True:
        try:
            if changed := lexicon.files.refresh(in_thread):
                in_thread(lexicon.rebuild, (changed,))
                versions = {
                    name: each.version for name, each in lexicon.dictionaries.items() if name in changed
                }
                log.info("dictionaries reloaded", extra={"fields": {"versions": versions}})
        except Exception:
            log.exception("The operator's files could not be read again")
        time.sleep(POLL_SECONDS)
