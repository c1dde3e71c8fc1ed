/**
 * Runs in the page. It follows a path by pressing the player's keys, one tick at a time, on foot or at the wheel,
 * and gives the player's state at each point that was passed.
 */
export async function follow(path) {
  const { game, tick } = window.sample;
  const press = (code, isDown) => dispatchEvent(new KeyboardEvent(isDown ? 'keydown' : 'keyup', { code }));
  const gap = ({ x, z }, at) => Math.hypot(at[0] - x, at[2] - z);
  const turnTo = ({ position, heading }, at) => {
    const angle = Math.atan2(at[0] - position.x, at[2] - position.z) - heading;
    return Math.atan2(Math.sin(angle), Math.cos(angle));
  };
  const passed = [];
  for (let waited = 0; passed.length < path.length && waited < 900; waited++) {
    const { position, heading, speed, steering, vehicle } = game.player;
    const ahead = (reach) =>
      path.slice(passed.length, passed.length + 40).find((at) => gap(position, at) > reach) ?? path.at(-1);
    const aim = ahead(vehicle ? 4.5 + 0.35 * speed : 1.5);
    const turn = turnTo({ position, heading }, aim);
    if (vehicle) {
      const wanted = Math.atan((5.2 * Math.sin(turn)) / gap(position, aim));
      const bend = Math.max(Math.abs(turn), Math.abs(turnTo({ position, heading }, ahead(8 + 1.5 * speed))));
      const limit = Math.max(4, 18 - 40 * bend);
      press('KeyA', wanted > Math.max(0, steering));
      press('KeyD', wanted < Math.min(0, steering));
      press('KeyW', speed < limit);
      press('KeyS', speed > limit + 1.5);
    } else {
      press('ArrowLeft', turn > 0.03);
      press('ArrowRight', turn < -0.03);
      press('KeyW', Math.abs(turn) < 0.5);
    }
    await tick();
    // A corner may be cut, which passes the points in it.
    const isReached = (at) => gap(position, at) < (vehicle ? 3.5 : 1);
    while (path.slice(passed.length, passed.length + (vehicle ? 8 : 1)).some(isReached)) {
      const wheels = vehicle && [0, 1, 2, 3].filter((wheel) => vehicle.wheelIsInContact(wheel)).length;
      passed.push({ at: position.asArray(), wheels, isUnderground: game.isUnderground });
      waited = 0;
    }
  }
  for (const code of ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'ArrowLeft', 'ArrowRight']) press(code, false);
  return { passed, end: game.player.position.asArray() };
}
