"""Menus, questions, the move notation, and the reasons for refusing a move."""
