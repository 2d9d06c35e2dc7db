-- Put before every script. Redis's clock, in milliseconds, is the one that all replicas and workers share.
local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end
