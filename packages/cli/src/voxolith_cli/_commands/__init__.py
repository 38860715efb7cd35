"""The subcommands. Each is the module of its name, with `add_arguments(parser)` and `run(args, console)`.

Only the one that is asked for is imported, so that `voxolith --help` waits for neither NumPy nor numba.
"""

SUMMARIES = {
    "list": "show the installed generators and their presets",
    "describe": "show a generator's parameters and roles, or what a share code holds",
    "generate": "make one model, and write it to files",
    "sheet": "draw presets, seeds, values or scales side by side",
    "sprites": "draw one model from several directions, as pixel art",
    "convert": "write a model file in another format, or as a picture",
    "bake": "make every model of a kit file, with a manifest and an overview",
    "scatter": "make a whole landscape: ground, plants and rocks",
    "pack": "make biomes grow in a block game, as a data pack or a mod",
    "view": "tune a model in the browser",
    "new": "start a generator of your own, in a new folder",
}
