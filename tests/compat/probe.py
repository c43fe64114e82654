"""Describes and records one build of the plugin. GStreamer can load only one, so each build has a
process of its own, in which these functions run."""

import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field

import gi
import numpy as np

gi.require_version("Gst", "1.0")
from gi.repository import GLib, GObject, Gst  # noqa: E402

PATIENCE_S = 120
FLAGS = {"readable": GObject.ParamFlags.READABLE, "writable": GObject.ParamFlags.WRITABLE,
         "controllable": Gst.PARAM_CONTROLLABLE, "set in READY": Gst.PARAM_MUTABLE_READY,
         "set in PAUSED": Gst.PARAM_MUTABLE_PAUSED, "set in PLAYING": Gst.PARAM_MUTABLE_PLAYING}


@dataclass
class Scene:
    name: str
    source: str  # an element's name, or a URI
    properties: dict = field(default_factory=dict)
    preset: str = ""
    actions: tuple = ()  # each is a signal's name and its arguments, sent before the start
    caps: str = "rate=48000,channels=2"
    seek_s: float = 0


@dataclass
class Recording:
    error: str = ""
    samples: np.ndarray = None
    channels: int = 0
    facts: dict = field(default_factory=dict)  # what a program can read, besides the sound
    messages: list = field(default_factory=list)


class Build:
    """Calling it with a function of this module runs that beside its plugin."""

    def __init__(self, folder, data_home):
        self.process = ProcessPoolExecutor(1, initializer=load, initargs=(folder, data_home))

    def __call__(self, function, *arguments):
        return self.process.submit(function, *arguments).result()


def load(folder, data_home):
    os.environ.update(GST_PLUGIN_PATH_1_0=f"{folder}/gst", XDG_DATA_HOME=str(data_home),
                      GST_REGISTRY_1_0=f"{folder}/test-registry.bin")
    Gst.init(None)
    assert Gst.Plugin.load_by_name("wopr").get_filename().startswith(f"{folder}/gst/")


def describe_property(element, spec):
    facts = {"type": spec.value_type.name}
    facts["flags"] = {name: True for name, flag in FLAGS.items() if spec.flags & flag}
    if hasattr(spec, "minimum"):
        facts["range"] = spec.minimum, spec.maximum
    if spec.flags & GObject.ParamFlags.WRITABLE and spec.name not in ("name", "parent"):
        value = element.get_property(spec.name)
        facts["default"] = int(value) if isinstance(value, int) else value
    if spec.value_type.is_a(GObject.TYPE_ENUM):
        facts["values"] = {value.value_nick: number
                           for number, value in spec.enum_class.__enum_values__.items()}
    return facts


def describe_signals(kind):
    queries = [GObject.signal_query(number, kind) for number in GObject.signal_list_names(kind)]
    own = {query.signal_name: {
        "returns": query.return_type.name, "takes": [each.name for each in query.param_types],
        "is action": bool(query.signal_flags & GObject.SignalFlags.ACTION)} for query in queries}
    return own if kind == Gst.Element.__gtype__ else own | describe_signals(kind.parent)


def describe_element(factory):
    element = factory.create()
    facts = {
        "type": element.__gtype__.name, "rank": factory.get_rank(),
        "klass": factory.get_metadata("klass"),
        "interfaces": {kind.name: True for kind in element.__gtype__.interfaces},
        "schemes": dict.fromkeys(factory.get_uri_protocols(), True),
        "pads": {pad.name_template: {"direction": pad.direction.value_nick,
                                     "presence": pad.presence.value_nick,
                                     "caps": pad.get_caps().to_string()}
                 for pad in factory.get_static_pad_templates()},
        "properties": {spec.name: describe_property(element, spec)
                       for spec in element.list_properties()},
        "signals": describe_signals(element.__gtype__)}
    if isinstance(element, Gst.Preset):
        facts["presets"] = dict.fromkeys(element.get_preset_names(), True)
    if element.find_property("cues"):
        facts["cues"] = dict.fromkeys(element.props.cues, True)
        facts["stats"] = {name: type(value).__name__
                          for name, value in fields_of(element.props.stats).items()}
    return facts


def describe():
    """Nested dictionaries, to which a later version may only add."""
    return {factory.get_name(): describe_element(factory)
            for factory in Gst.Registry.get().get_feature_list_by_plugin("wopr")}


def are_caps_within(caps, wider):
    return Gst.Caps.from_string(caps).is_subset(Gst.Caps.from_string(wider))


def fields_of(structure):
    return {name: structure.get_value(name)
            for name in map(structure.nth_field_name, range(structure.n_fields()))}


def make_source(scene):
    if "://" in scene.source:
        source = Gst.Element.make_from_uri(Gst.URIType.SRC, scene.source)
    else:
        source = Gst.ElementFactory.make(scene.source)
    source.set_properties(is_live=False, post_messages=True)
    assert not scene.preset or source.load_preset(scene.preset), f"no preset {scene.preset}"
    for name, value in scene.properties.items():
        Gst.util_set_object_arg(source, name, str(value))
    return source


def save_preset(scene, name):
    assert make_source(scene).save_preset(name)


def send(source, name, *arguments):
    return source.emit(name, *(
        Gst.Structure.new_from_string(each) if str(each).startswith("options,") else each
        for each in arguments))


def play(pipeline, scene, recording):
    if scene.seek_s:
        pipeline.set_state(Gst.State.PAUSED)
        pipeline.get_state(PATIENCE_S * Gst.SECOND)
        pipeline.get_bus().set_flushing(True)
        pipeline.seek_simple(Gst.Format.TIME, Gst.SeekFlags.FLUSH, scene.seek_s * Gst.SECOND)
        pipeline.get_state(PATIENCE_S * Gst.SECOND)
        pipeline.get_bus().set_flushing(False)
    pipeline.set_state(Gst.State.PLAYING)
    kinds = Gst.MessageType.EOS | Gst.MessageType.ERROR | Gst.MessageType.ELEMENT
    while True:
        message = pipeline.get_bus().timed_pop_filtered(PATIENCE_S * Gst.SECOND, kinds)
        assert message is not None, f"{scene.name} never ended"
        if message.type == Gst.MessageType.ERROR:
            recording.error = message.parse_error()[0].message
        if message.type != Gst.MessageType.ELEMENT:
            return
        structure = message.get_structure()
        recording.messages.append({"message": structure.get_name(), **fields_of(structure)})


def record(scene):
    recording = Recording()
    try:
        source = make_source(scene)
    except GLib.Error as error:
        return Recording(error.message)
    with tempfile.NamedTemporaryFile() as file:
        pipeline = Gst.parse_launch(f"capsfilter name=caps caps=audio/x-raw,format=F32LE,"
                                    f"{scene.caps} ! filesink location={file.name}")
        pipeline.add(source)
        source.link(pipeline.get_by_name("caps"))
        recording.facts["returned"] = [send(source, *action) for action in scene.actions]
        play(pipeline, scene, recording)
        if caps := source.get_static_pad("src").get_current_caps():
            recording.facts["caps"] = caps.to_string()
            recording.channels = caps.get_structure(0).get_value("channels")
        if source.find_property("cues"):
            recording.facts["cues"] = dict.fromkeys(source.props.cues or [], True)
        if scene.preset:
            recording.facts["properties"] = {
                spec.name: describe_property(source, spec).get("default")
                for spec in source.list_properties()}
        pipeline.set_state(Gst.State.NULL)
        recording.samples = np.fromfile(file.name, "<f4")
    return recording
