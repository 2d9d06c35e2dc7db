local heartbeat = KEYS[1]
local longest_gap = tonumber(ARGV[1])

if now() - (redis.call('HGET', heartbeat, 'at') or 0) > longest_gap then
  redis.call('HSET', heartbeat, 'resumed_at', now())
end
redis.call('HSET', heartbeat, 'at', now())
