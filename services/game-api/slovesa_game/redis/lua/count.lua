-- A rate limit's window. A second run counts a request twice, which harms no game.
local counter = KEYS[1]
local seconds, amount = unpack(ARGV)

local count = redis.call('INCRBY', counter, amount)
if count == tonumber(amount) then
  redis.call('EXPIRE', counter, seconds)
end
return count
