// Once a tick:
std::int64_t next = session.first_missing_tick(me);
while (next <= session.tick() + input_delay) session.add_input(me, next++, app.input());
for (const Received& late : receive()) session.add_input(late.player, late.tick, late.input);
session.step(game);  // false while it waits for the other peer
send(session.first_missing_tick(other), unacknowledged_inputs());
