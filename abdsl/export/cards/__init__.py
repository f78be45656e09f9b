"""Cards: their faces, and the sheets, images and decks made of them."""
