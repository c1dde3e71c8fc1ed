"""What the menus and buttons do."""

import os

import bpy
from bpy.props import EnumProperty, IntProperty, StringProperty

from . import changes, live, results
from .link import project_folder
from .properties import give_key, is_tool

# Blender keeps no reference to the texts of a list that is made on demand.
_preset_items = []


def active_tool(context):
    """The active object if it is a tool; else the tool that made it, or the first that it feeds."""
    obj, tools = context.active_object, live.tools()
    if obj is None or obj in tools:
        return obj
    if obj.parent in tools:
        return obj.parent
    return next((root for root in tools if any(obj in held.objects() for held in root.talus.inputs)), None)


def add_tool(context, name, preset="", file=""):
    """The selected objects become its inputs."""
    selected = [obj for obj in context.selected_objects if obj.type != "EMPTY" or is_tool(obj) or obj.is_instancer]
    root = bpy.data.objects.new(f"{name} tool", None)
    context.collection.objects.link(root)
    give_key(root)
    root.talus.preset, root.talus.file = preset, file
    link = live.link_of(root)
    link.selection = [obj.name for obj in selected if obj.type not in ("CAMERA", "LIGHT")]
    link.update()
    _select_only(context, root)
    changes.note()


def _select_only(context, root):
    if context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    for obj in context.selected_objects:
        obj.select_set(False)
    root.select_set(True)
    context.view_layer.objects.active = root


class AddPreset(bpy.types.Operator):
    """Add a Talus preset to the scene, with the selected objects as its inputs"""

    bl_idname, bl_label, bl_options = "talus.add_preset", "Add Talus Preset", {"UNDO"}
    preset: StringProperty()

    def execute(self, context):
        add_tool(context, self.preset, preset=self.preset)
        return {"FINISHED"}


class PickPreset(bpy.types.Operator):
    bl_idname, bl_label, bl_options = "talus.pick_preset", "Talus Preset", {"UNDO", "INTERNAL"}
    bl_property = "preset"
    preset: EnumProperty(items=lambda _self, _context: _preset_items)

    def invoke(self, context, _event):
        context.window_manager.invoke_search_popup(self)
        return {"RUNNING_MODAL"}

    def execute(self, context):
        add_tool(context, self.preset, preset=self.preset)
        return {"FINISHED"}


class FindPreset(bpy.types.Operator):
    """Search the presets beside this file, your own, and those that come with Talus"""

    bl_idname, bl_label = "talus.find_preset", "Other Preset..."

    def invoke(self, context, _event):
        self.replies = []
        try:
            live.host.engine().call("presets", project_folder(), self.replies.append)
        except OSError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        self.timer = context.window_manager.event_timer_add(0.05, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context, event):
        if not self.replies and event.type != "ESC":
            return {"PASS_THROUGH"}
        context.window_manager.event_timer_remove(self.timer)
        for reply in self.replies:
            if "error" in reply:
                self.report({"ERROR"}, reply["error"]["message"])
                continue
            found = {preset["name"]: preset for preset in reversed(reply["result"]["presets"]) if preset["type"] != "export"}
            _preset_items[:] = [(name, name, found[name]["description"]) for name in sorted(found)]
            bpy.ops.talus.pick_preset("INVOKE_DEFAULT")
        return {"FINISHED"}


class AddFile(bpy.types.Operator):
    """Add a Talus graph or preset file to the scene, with the selected objects as its inputs"""

    bl_idname, bl_label, bl_options = "talus.add_file", "Graph File...", {"UNDO"}
    filepath: StringProperty(subtype="FILE_PATH")
    filter_glob: StringProperty(default="*.talus;*.preset.json", options={"HIDDEN"})

    def invoke(self, context, _event):
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def execute(self, context):
        path = os.path.abspath(bpy.path.abspath(self.filepath))
        is_beside = bpy.data.filepath and path.startswith(os.path.dirname(bpy.data.filepath) + os.sep)
        add_tool(context, os.path.basename(path).split(".")[0], file=bpy.path.relpath(path) if is_beside else path)
        return {"FINISHED"}


class Select(bpy.types.Operator):
    """Show this tool's settings"""

    bl_idname, bl_label, bl_options = "talus.select", "Select Talus Tool", {"UNDO", "INTERNAL"}
    name: StringProperty()

    def execute(self, context):
        if self.name not in context.view_layer.objects:
            self.report({"WARNING"}, f'"{self.name}" is in a collection that is switched off.')
            return {"CANCELLED"}
        _select_only(context, context.view_layer.objects[self.name])
        return {"FINISHED"}


class OnTool:
    @classmethod
    def poll(cls, context):
        return active_tool(context) is not None


class Update(OnTool, bpy.types.Operator):
    """Read the graph again, and cook it now"""

    bl_idname, bl_label = "talus.update", "Update"

    def execute(self, context):
        live.link_of(active_tool(context)).update()
        return {"FINISHED"}


class Cancel(OnTool, bpy.types.Operator):
    """Stop this cook. The last result stays"""

    bl_idname, bl_label = "talus.cancel", "Cancel"

    def execute(self, context):
        live.link_of(active_tool(context)).cancel()
        return {"FINISHED"}


class DropSource(OnTool, bpy.types.Operator):
    """Take this object out of the input"""

    bl_idname, bl_label, bl_options = "talus.drop_source", "Remove from Input", {"UNDO", "INTERNAL"}
    input: StringProperty()
    index: IntProperty()

    def execute(self, context):
        sources = active_tool(context).talus.inputs[self.input].sources
        sources[self.index].object = None
        sources.remove(self.index)
        return {"FINISHED"}


class Bake(bpy.types.Operator):
    """Turn the result into plain objects that no longer follow the inputs, and need no add-on"""

    bl_idname, bl_label, bl_options = "talus.bake", "Bake", {"UNDO"}

    @classmethod
    def poll(cls, context):
        root = active_tool(context)
        return root is not None and not live.link_of(root).is_busy()

    def execute(self, context):
        root = active_tool(context)
        if live.link_of(root).is_behind or live.link_of(root).problem:
            self.report({"WARNING"}, "The result was out of date, and was baked as it stood.")
        for name in results.bake(root):
            self.report({"INFO"}, f'"{name}" has too many copies for an object each, and stays instances.')
        changes.note()
        return {"FINISHED"}


class Remove(OnTool, bpy.types.Operator):
    """Delete the tool and its result. Its inputs stay"""

    bl_idname, bl_label, bl_options = "talus.remove", "Remove", {"UNDO"}

    def execute(self, context):
        if context.mode != "OBJECT":
            bpy.ops.object.mode_set(mode="OBJECT")
        results.delete_tool(active_tool(context))
        changes.note()
        return {"FINISHED"}


register, unregister = bpy.utils.register_classes_factory(
    [AddPreset, PickPreset, FindPreset, AddFile, Select, Update, Cancel, DropSource, Bake, Remove]
)
