-- Compare and set. Gives 1 if the change is stored, and 0 if another came first. An empty argument is "none".
local game, events, receipt_key, due, lobby, lobby_of_kind = unpack(KEYS)
local id, version, snapshot, entry, expires_at, receipt, receipt_life, due_at, lobby_place, in_lobby,
  channel, bots_channel = unpack(ARGV)

if redis.call('LLEN', events) ~= version - 1 then
  -- The one that came first may be this same write, sent again after a lost reply.
  return redis.call('LINDEX', events, version - 1) == entry and 1 or 0
end
if receipt ~= '' and not redis.call('SET', receipt_key, receipt, 'NX', 'PX', receipt_life) then
  return 0
end

redis.call('SET', game, snapshot)
redis.call('RPUSH', events, entry)
if expires_at == '' then
  redis.call('PERSIST', events)
else
  redis.call('PEXPIREAT', game, expires_at)
  redis.call('PEXPIREAT', events, expires_at)
end

if due_at == '' then
  redis.call('ZREM', due, id)
else
  redis.call('ZADD', due, due_at, id)
end

if lobby_place ~= '' then
  for _, list in ipairs({lobby, lobby_of_kind}) do
    if in_lobby == '' then
      redis.call('ZREM', list, lobby_place)
    else
      redis.call('ZADD', list, 0, lobby_place)
    end
  end
end

redis.call('PUBLISH', channel, version)
if bots_channel ~= '' then
  redis.call('PUBLISH', bots_channel, id)
end
return 1
