-- Take a due game by putting it off. Should its worker die, it falls due again.
local due, game = unpack(KEYS)
local id, lease = unpack(ARGV)

local due_at = redis.call('ZSCORE', due, id)
if not due_at or tonumber(due_at) > now() then
  return 0
end
if redis.call('EXISTS', game) == 0 then
  redis.call('ZREM', due, id)
  return 0
end
redis.call('ZADD', due, now() + lease, id)
return 1
