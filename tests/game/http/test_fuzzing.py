"""Schemathesis against both documents: no 500, and no answer outside the document."""

import os
import subprocess
import sys

from tests.support.playing import BALDA, Match

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
EXAMPLES = os.environ.get("FUZZ_EXAMPLES", "12")


def fuzz(service, folder, parameters, *flags):
    config = folder / "schemathesis.toml"
    config.write_text(
        "[parameters]\n" + "".join(f'"{name}" = "{value}"\n' for name, value in parameters.items())
    )
    command = [
        sys.executable,
        "-m",
        "schemathesis.cli",
        "--config-file",
        config,
        "run",
        f"{service.url}/openapi.json",
    ]
    command += ["--url", service.url, "--checks", CHECKS, "--seed", "1", "--max-examples", EXAMPLES]
    command += [
        "--phases",
        "examples,fuzzing",
        "--generation-database",
        "none",
        "--suppress-health-check",
        "all",
    ]
    run = subprocess.run(
        [*command, *flags], cwd=folder, capture_output=True, text=True, env=os.environ | {"NO_PROXY": "*"}
    )
    assert run.returncode == 0, run.stdout + run.stderr


def test_game_api_keeps_to_its_document(game_api, tmp_path):
    match = Match(game_api.client, **BALDA)
    parameters = {"path.id": match.id, "query.wait": 0}
    token = f"Authorization: Bearer {match.tokens[0]}"
    # The stream of a game in progress has no end to wait for.
    fuzz(game_api, tmp_path, parameters, "--header", token, "--exclude-operation-id", "streamEvents")


def test_lexicon_api_keeps_to_its_document(lexicon_api, tmp_path):
    fuzz(lexicon_api, tmp_path, {"path.id": "standard"})
