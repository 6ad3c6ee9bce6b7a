"""Stand-ins for GitHub: a runner for composite actions, and the API on loopback."""

import json
import os
import re
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import yaml
from support import ROOT, call


def run_action(workspace, temp, variables, inputs):
    """Run the `run` steps of action.yml. Returns the last result and the outputs."""
    action = yaml.safe_load((ROOT / "action.yml").read_text())
    context = {
        "github.token": "secret",
        "steps.python.outputs.python-path": sys.executable,
    }

    def expand(text):
        return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: context[match[1]], text)

    for name, spec in action["inputs"].items():
        context[f"inputs.{name}"] = inputs.get(name, expand(spec["default"]))
    output = temp / "output"
    for step in action["runs"]["steps"]:
        if "run" not in step:
            continue
        assert "${{" not in step["run"]
        output.write_text("")
        env = {name: expand(value) for name, value in step["env"].items()}
        env |= variables | {
            "GITHUB_ACTION_PATH": str(ROOT),
            "RUNNER_TEMP": str(temp),
            "GITHUB_OUTPUT": str(output),
        }
        result = call(
            "bash", "-e", "-o", "pipefail", "-c", step["run"], cwd=workspace, env=env
        )
        assert result.status == 0 or step["id"] == "check", result.err
        for line in output.read_text().splitlines():
            name, _, value = line.partition("=")
            context[f"steps.{step['id']}.outputs.{name}"] = value
    assert "Traceback" not in result.err, result.err
    outputs = {
        name: context.get(spec["value"].strip("${ }"))
        for name, spec in action["outputs"].items()
    }
    return result, outputs


class Api(HTTPServer):
    """Serves one item a page. `refusals` answer the next posts, in turn."""

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), Handler)
        self.lists = {"files": files, "comments": [{"body": "a person's comment"}]}
        self.reviews = []
        self.refusals = []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()


class Handler(BaseHTTPRequestHandler):
    def answer(self, status, body, headers):
        assert self.headers["Authorization"] == "Bearer secret"
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def do_GET(self):
        url = urlsplit(self.path)
        items = self.server.lists[os.path.basename(url.path)]
        page = int(parse_qs(url.query).get("page", [1])[0])
        link = f'<{self.server.url}{url.path}?page={page + 1}>; rel="next"'
        self.answer(
            200, items[page - 1 : page], {"Link": link} if page < len(items) else {}
        )

    def do_POST(self):
        review = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.server.refusals:
            status, headers = self.server.refusals.pop(0)
            self.answer(status, {"message": "Refused"}, headers)
            return
        self.server.reviews.append(review)
        self.server.lists["comments"] += review["comments"]
        self.answer(200, {}, {})

    def log_message(self, *arguments):
        pass
