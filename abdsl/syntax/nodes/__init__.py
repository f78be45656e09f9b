"""The typed tree, used as `from abdsl.syntax import nodes as n`.

The parser builds it with every `Name.key` empty. `abdsl.packs` rebuilds it with the keys filled
in, and everything downstream sees only that form. A node's span is its own line, never the block
below it, and takes no part in equality: two trees are equal when they mean the same.

No code outside needs a list of node types in order to walk: `walk` gives every node, `lines_in`
every line, `heading_of` the parts of one line, and each node has `traits`, `blocks` and `binds`.
"""

# Each module's nodes are taken whole, so that a new node is written down in one place.
# ruff: noqa: F403
from abdsl.syntax.nodes.abilities import *
from abdsl.syntax.nodes.base import *
from abdsl.syntax.nodes.controls import *
from abdsl.syntax.nodes.primitives import *
from abdsl.syntax.nodes.scripts import *
from abdsl.syntax.nodes.terms import *
from abdsl.syntax.nodes.traits import *
