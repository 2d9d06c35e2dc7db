"""Turn Slovesa's webhooks into "your turn" messages.

SLOVESA_WEBHOOK_SECRET=whsec_... python docs/examples/your_turn.py PORT
"""

import os
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

from standardwebhooks import Webhook, WebhookVerificationError

webhook = Webhook(os.environ["SLOVESA_WEBHOOK_SECRET"])
latest = {}  # each game's version and turn; a real backend keeps these in its database


def handle(notice):
    event, game_id = notice["event"], notice["game_id"]
    version, turn = latest.get(game_id, (0, None))
    if event["version"] <= version:  # a notice may come twice, or after a later one
        return
    latest[game_id] = event["version"], event["turn"]
    is_same_turn = event["turn"] == turn and event["type"] in ("resign", "clock")
    if event["turn"] is not None and not is_same_turn and (account := notice["external_ids"][event["turn"]]):
        print(f"To {account}: your turn in {notice['kind']} {game_id}", flush=True)  # send your push here


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(min(int(self.headers.get("Content-Length", 0)), 100_000))
        try:
            handle(webhook.verify(body, dict(self.headers))["data"])
            self.send_response(204)
        except WebhookVerificationError:
            self.send_response(401)
        self.end_headers()


HTTPServer(("127.0.0.1", int(sys.argv[1])), Receiver).serve_forever()
