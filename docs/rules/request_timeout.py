import libcst.matchers as m

from neaten.rules import Rule

VERBS = m.OneOf(*map(m.Name, ["get", "post", "put", "patch", "delete", "head"]))


class RequestTimeout(Rule):
    code = "request-timeout"
    message = "without a timeout, this can wait for ever"
    valid = ["requests.get(url, timeout=5)", "requests.get(url, **options)"]
    invalid = ["requests.post(url, json=body)"]

    def visit_Call(self, node):
        if m.matches(node.func, m.Attribute(m.Name("requests"), VERBS)):
            may_give_one = m.Arg(keyword=m.Name("timeout")) | m.Arg(star="**")
            if not any(m.matches(argument, may_give_one) for argument in node.args):
                self.report(node)
