-- The receipt is read with the game, so a retry never sees its own move without it.
local game, receipt = unpack(KEYS)
return {now(), redis.call('GET', game), receipt and redis.call('GET', receipt) or false}
