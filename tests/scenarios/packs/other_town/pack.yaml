# A second pack for new_town to require, with an id that old-town has too.
name: other_town
