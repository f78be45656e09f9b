-- Shuffles the decks and deals the rows. The list of deals is the script's saved state. It is
-- saved empty, so a game that is under way is never dealt again.

local function deal(order)
  local deck = getObjectFromGUID(order.deck)
  if deck == nil then return end
  if deck.type == "Deck" then deck.shuffle() end
  local face_up = { 0, 180, 0 }
  for _, place in ipairs(order.places) do
    if deck.type == "Deck" then
      deck.takeObject({ position = place, rotation = face_up })
      -- A deck that is down to one card gives way to that card.
      deck = deck.remainder or deck
    else
      deck.setPositionSmooth(place)
      deck.setRotationSmooth(face_up)
      return
    end
  end
end

function onLoad(saved)
  if saved == nil or saved == "" then return end
  Wait.time(function()
    for _, order in ipairs(JSON.decode(saved)) do deal(order) end
  end, 1)
end

function onSave()
  return "[]"
end
