local game, events = unpack(KEYS)
local first, last = unpack(ARGV)
return {redis.call('GET', game), redis.call('LRANGE', events, first, last)}
