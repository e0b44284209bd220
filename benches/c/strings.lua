-- The string library, and coroutines.
local words = {}
for i = 1, 20000 do words[i] = string.format("%x-%d", i * 2654435761 % 65536, i % 97) end
local text = table.concat(words, " ")

local total = 0
for _ = 1, 60 do
  local lengths = coroutine.wrap(function()
    for word in text:gmatch("%x+%-%d+") do coroutine.yield(#word:upper()) end
  end)
  for length in lengths do total = total + length end
  total = total + select(2, text:gsub("(%d)%-", "%1+"))
end
print(total)
