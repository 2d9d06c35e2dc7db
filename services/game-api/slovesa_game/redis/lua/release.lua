-- End a lease, unless the member has been scheduled anew meanwhile. With no time it leaves the queue.
local queue = KEYS[1]
local member, leased_until, at = unpack(ARGV)

if tonumber(redis.call('ZSCORE', queue, member)) == leased_until + 0.5 then
  if at == '' then
    redis.call('ZREM', queue, member)
  else
    redis.call('ZADD', queue, at, member)
  end
end
