"""Keeps one tool up to date: it sees what has changed, asks the engine, and loads the answer a little at a time."""

import collections
import contextlib
import dataclasses
import functools
import hashlib
import json
import os
import time
import uuid

import bpy

from . import changes, inputs, parameters, results, undo
from .engine import DIED
from .reading import InputError

PROTOCOL = 1
# Seconds. A cook this young is left to finish, so that a drag shows results on its way.
PATIENCE = 0.5
# A graph that kills the engine must not do so for ever.
MOST_DEATHS = 2


@dataclasses.dataclass
class Request:
    values: dict
    gathered: dict
    spacings: dict
    outputs: list
    side: int

    def digest(self):
        contents = {name: gathered.digest for name, gathered in self.gathered.items()}
        return hashlib.sha1(json.dumps([self.values, contents, self.spacings, self.outputs, self.side]).encode()).hexdigest()


def project_folder():
    """Where the engine looks for presets beside the open file, if it has been saved."""
    return {"folder": os.path.dirname(bpy.data.filepath)} if bpy.data.filepath else {}


def source_of(tool):
    """The path is not touched here: the engine first checks that it names no strange server."""
    return {**project_folder(), **({"file": bpy.path.abspath(tool.file)} if tool.file else {"preset": tool.preset})}


def _values_of(tool):
    specs = tool.interface()["parameters"]
    values = {name: value for name, value in tool.chosen_values().items() if name in specs}
    files = {name for name, value in values.items() if specs[name]["type"] == "inputFile" and str(value).startswith("//")}
    return {name: bpy.path.abspath(value) if name in files else value for name, value in values.items()}


def _messages_in(report):
    nodes = report["nodes"].items()
    errors = [f"{path}: {node['error']}" for path, node in nodes if "error" in node]
    errors += [holder["error"] for holder in (report, *report.get("outputs", {}).values()) if "error" in holder]
    return list(dict.fromkeys(errors)), [f"{path}: {warning}" for path, node in nodes for warning in node["warnings"]]


class Link:
    """It holds no reference to Blender's data, which an undo may replace at any moment."""

    def __init__(self, key, host):
        self.key, self.host = key, host
        self.errors, self.warnings, self.problem, self.progress = [], [], None, None
        # A tool that came with a file does nothing until the user changes it or asks.
        self.is_asleep = True
        self.is_behind = False
        # Names of objects to deal out to the inputs, once those are known.
        self.selection = []
        self._last_state = None
        self._opened = None
        self._is_forced = False
        self._checked = None
        self._gathered = {}
        self._files, self._file_prefix = set(), uuid.uuid4().hex[:8]
        self._deaths = 0
        self._failed = None
        self._asked = self._asked_at = self._reply = self._request = None
        self._steps = collections.deque()

    def is_busy(self):
        return bool(self._asked or self._steps or self._is_forced)

    def has_work(self):
        return bool(self._reply or self._steps or self._checked != changes.count)

    def update(self):
        """Reads the graph again and cooks, whatever seems to have changed."""
        self.abandon()
        self.is_asleep, self._is_forced, self._opened, self._deaths = False, True, None, 0

    def abandon(self):
        if self._asked and self.host.is_running():
            self.host.engine().call("cancel", {"tool": self.key})
        self._asked = self._reply = self._checked = self.progress = None
        self._is_forced = False
        self._steps.clear()

    def cancel(self):
        """What was cancelled is not tried again until something changes."""
        self._failed = self._request and self._request.digest()
        self.abandon()
        self.is_behind = True

    def fail(self, message):
        self.cancel()
        self.errors, self._checked = [message], changes.count

    def close(self):
        self.abandon()
        if self._opened and self.host.is_running():
            self.host.engine().call("close", {"tool": self.key})
        self._opened, self._gathered = None, {}

    def step(self, root, deadline):
        if self._reply or self._steps:
            undo.note_unrecorded()
        if self._reply:
            (handle, reply), self._reply, self._asked = self._reply, None, None
            self.progress = None
            if "error" in reply:
                self._refused(reply["error"])
            else:
                handle(root, reply["result"])
        while self._steps:
            key, work = self._steps[0]
            if results.is_being_edited(root.talus, key):
                self.problem = "A result is being edited. It is updated when you go back to Object Mode."
                return
            self.problem = None
            self._steps.popleft()
            work(root)
            if self._steps and time.perf_counter() > deadline:
                return
        is_young = self._asked and (self._opened is None or time.perf_counter() - self._asked_at < PATIENCE)
        if self._checked != changes.count and not is_young:
            self._check(root)

    def _ask(self, calls, handle):
        """Hears the reply to the last call, or the first error. A reply that is no longer awaited is dropped."""
        engine, asked = self.host.engine(), object()

        def hear(reply, is_last):
            if self._asked is asked and not self._reply and (is_last or "error" in reply):
                self._reply = handle, reply

        for index, (method, params) in enumerate(calls, 1):
            engine.call(method, {"tool": self.key, **params}, lambda reply, last=index == len(calls): hear(reply, last))
        self._asked, self._asked_at = asked, time.perf_counter()

    def _refused(self, error):
        self._deaths += error["code"] == DIED
        if error["code"] == DIED and self._deaths <= MOST_DEATHS:
            self._is_forced, self._checked = True, None
            return
        if self.host.is_running():
            self.host.engine().call("cancel", {"tool": self.key})
        self.fail(error["message"])
        self._checked = None

    def _gather(self, root):
        tool, depsgraph = root.talus, bpy.context.evaluated_depsgraph_get()
        self._checked = changes.count
        interface = tool.interface()
        for name in interface["inputs"]:
            self._gathered[name] = inputs.gather(root, name, depsgraph, self._gathered.get(name))
        gathered = {name: self._gathered[name] for name in interface["inputs"] if self._gathered[name]}
        spacings = {name: tool.inputs[name].spacing for name in gathered}
        outputs = [name for name in interface["outputs"] if tool.outputs[name].shown]
        return Request(_values_of(tool), gathered, spacings, outputs, tool.side)

    def _check(self, root):
        tool = root.talus
        parameters.prepare(tool)
        self._checked = changes.count
        is_open = self.host.is_running() and self._opened == (self.host.engine(), source_of(tool))
        if self._is_forced and not is_open:
            self._open(tool)
            return
        try:
            request, self.problem = self._gather(root), None
            digest = request.digest()
        except InputError as error:
            request, self.problem = None, str(error)
            digest = self.problem
        # The same request of another graph is another request.
        state = [tool.file, tool.preset, digest]
        if self.is_asleep:
            self._last_state = self._last_state or state
            self.is_asleep, self.is_behind = state == self._last_state, digest != tool.cooked
        is_other_graph = self._last_state and self._last_state[:2] != state[:2]
        if not self.is_asleep and (tool.live or self._is_forced):
            self._last_state = state
        if self.is_asleep:
            return
        if not tool.live and not self._is_forced:
            self.is_behind = is_other_graph or digest != tool.cooked
            return
        if is_other_graph or not (tool.interface_json or self.errors):
            self.update()
        elif request is None:
            self._is_forced = False
        elif self._is_forced or digest not in self._settled(tool):
            self._request = request
            if is_open:
                self._cook(tool, request)
            else:
                self._open(tool)
        elif digest == tool.cooked and not self._asked:
            self.errors, self.is_behind, self._failed = [], False, None

    def _settled(self, tool):
        return [self._request.digest()] if self._asked else [tool.cooked, self._failed]

    def _open(self, tool):
        self.abandon()
        self._opened, self._is_forced, source = None, True, source_of(tool)
        engine = self.host.engine()

        def on_open(root, interface):
            if interface["protocol"] != PROTOCOL:
                self.fail(f"This add-on is not for Talus {interface['version']}. Install the one that came with it.")
                return
            root.talus.adopt(interface)
            inputs.deal_out(root, [bpy.data.objects[name] for name in self.selection if name in bpy.data.objects])
            self._opened, self._checked, self.selection, self.errors = (engine, source), None, [], []

        self._ask([("open", {**source, "axes": "blender", "format": "tgeo"})], on_open)

    def _file_of(self, name, gathered):
        """Named by its content, so that no cook sees a file change."""
        path = os.path.join(self.host.folder(), f"{self._file_prefix}-{gathered.digest[:20]}.tgeo")
        if path not in self._files:
            with open(path, "wb") as file:
                file.write(gathered.content)
            self._files.add(path)
        return {"file": path, **({"spacing": self._request.spacings[name]} if self._request.spacings[name] else {})}

    def _cook(self, tool, request):
        self.abandon()
        self._checked, self._failed = changes.count, None
        feeds = {name: self._file_of(name, gathered) for name, gathered in request.gathered.items()}
        settings = {"reset": True, "values": request.values, "inputs": feeds}
        wanted = {"outputs": request.outputs, "have": results.holdings(tool), "side": request.side}
        used = {feed["file"] for feed in feeds.values()}
        self._ask([("set", settings), ("cook", wanted)], lambda root, report: self._on_cooked(root, report, used))

    def _on_cooked(self, root, report, used_files):
        tool, request = root.talus, self._request
        for path in self._files - used_files:
            with contextlib.suppress(OSError):
                os.remove(path)
        self._files, self._deaths = used_files, 0
        self.errors, self.warnings = _messages_in(report)
        tool.cooked = ""
        gone = [held.name for held in tool.parts if held.output not in request.outputs]
        for output, news in report.get("outputs", {}).items():
            if "error" in news:
                continue
            tool.outputs[output].level = news["level"]
            gone += [results.key_of(output, name) for name in news["removed"]]
            shared = {"output": output, "outputLabel": tool.interface()["outputs"][output]["label"], "ground": news.get("ground")}
            for part in news["changed"]:
                load = functools.partial(results.load, part={**part, **shared}, notes=self.warnings)
                self._steps.append((results.key_of(output, part["name"]), load))
        for key in gone:
            self._steps.append((key, lambda root, key=key: results.remove(root.talus, key, self.warnings)))
        self._steps.append(("", lambda root: self._on_loaded(root.talus, report["ok"])))

    def _on_loaded(self, tool, is_whole):
        results.connect_copies(tool)
        digest = self._request.digest()
        tool.cooked, self._failed = (digest, None) if is_whole else ("", digest)
        self.is_behind = not is_whole
