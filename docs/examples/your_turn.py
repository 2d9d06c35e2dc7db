"""Turn Slovesa's webhooks into "your turn" messages.

SLOVESA_WEBHOOK_SECRET=whsec_... python docs/examples/your_turn.py PORT
"""

import os
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

from standardwebhooks import Webhook, WebhookVerificationError

webhook = Webhook(os.environ["SLOVESA_WEBHOOK_SECRET"])
latest_versions = {}  # by game; a real backend keeps these in its database


def handle(notice):
    event, game_id = notice["event"], notice["game_id"]
    # A notice may come twice, or after a later one.
    if event["version"] <= latest_versions.get(game_id, 0):
        return
    latest_versions[game_id] = event["version"]
    if event["turn"] is not None and (account := notice["external_ids"][event["turn"]]):
        print(f"To {account}: your turn in {notice['kind']} {game_id}", flush=True)  # send your push here


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(min(int(self.headers["Content-Length"]), 100_000))
        try:
            handle(webhook.verify(body, dict(self.headers))["data"])
            self.send_response(204)
        except WebhookVerificationError:
            self.send_response(401)
        self.end_headers()


HTTPServer(("127.0.0.1", int(sys.argv[1])), Receiver).serve_forever()
