# Lets tileproof play a Godot 3 game. Copy this file as it is, and run it as levels.toml does.
# `--game=` names a script or scene, which is made anew for each seed and must have:
#
#   start(seed, level, settings)  starts a level, and gives true. `level` needs a [generator]
#   tick(held)                    plays one tick, and gives "running", "goal" or "dead"
#   where()                       gives [x, y, progress], with y downwards
#
# Optional:
#
#   level()                       rows of text as one string, for the digest and pictures
#   state()                       a string that is equal only for states with the same future
#   save()                        all that a tick can change, as values, arrays and dictionaries
#   load(saved)                   puts that back, and gives true
#
# A function that fails gives null, which is why none may give nothing. Autoloads and the global
# random numbers outlive a seed, so `start` must reset them. Two physics frames follow it.
#
# No frame passes between ticks, so areas, rigid bodies and timers stand still. If you need them,
# let `tick` yield on the tree's "physics_frame", and leave `save` out. `start` may yield too.
extends SceneTree

# JSON numbers are floats here, and from this on some whole numbers are rounded.
const SEED_LIMIT: int = 1 << 53
const NEWLINE: int = 10
# Small, so that a slow game's answers leave before a long batch times out.
const BUFFER_SIZE: int = 16384

var _peer: StreamPeerTCP = StreamPeerTCP.new()
var _unfinished: PoolByteArray = PoolByteArray()
var _source: Resource
var _game
var _outcome: String
var _slots: Dictionary = {}


func _initialize() -> void:
	_source = load(_argument("game"))
	if not (_source is PackedScene or (_source is Script and _source.can_instance())):
		_stop("--game= must name a script or a scene that loads")
		return
	if _peer.connect_to_host("127.0.0.1", int(_argument("port"))) == OK:
		while _peer.get_status() == StreamPeerTCP.STATUS_CONNECTING:
			OS.delay_msec(1)
	if not _peer.is_connected_to_host():
		_stop("cannot connect to tileproof on --port=")
		return
	_peer.set_no_delay(true)
	_send(_argument("token") + "\n")
	_serve()


func _stop(reason: String) -> void:
	printerr(reason)
	quit(1)


func _argument(name: String) -> String:
	for argument in OS.get_cmdline_args():
		if argument.begins_with("--%s=" % name):
			return argument.split("=", true, 1)[1]
	return ""


func _serve() -> void:
	# Outside a physics frame, move_and_slide() would move by the time of a drawn frame.
	yield(self, "physics_frame")
	var lines: PoolStringArray = _receive()
	while not lines.empty():
		var answers: String = ""
		for line in lines:
			var answer = _answer(parse_json(line))
			if answer is GDScriptFunctionState:
				answer = yield(answer, "completed")
			answers += to_json(answer if answer != null else _error("the request failed")) + "\n"
			if answers.length() > BUFFER_SIZE:
				_send(answers)
				answers = ""
		_send(answers)
		lines = _receive()
	quit()


# Waits for a whole line, and gives all that have come, or none at the end of the input.
func _receive() -> PoolStringArray:
	var end: int = -1
	while end < 0:
		var read: Array = _peer.get_data(1)
		if read[0] != OK:
			return PoolStringArray()
		_unfinished += read[1] + _peer.get_data(_peer.get_available_bytes())[1]
		end = _unfinished.size() - 1
		while end >= 0 and _unfinished[end] != NEWLINE:
			end -= 1
	var text: String = _unfinished.subarray(0, end).get_string_from_utf8()
	var is_all: bool = end + 1 == _unfinished.size()
	_unfinished = PoolByteArray() if is_all else _unfinished.subarray(end + 1, -1)
	return text.split("\n", false)


func _send(text: String) -> void:
	if text != "":
		_peer.put_data(text.to_utf8())


func _answer(request: Dictionary):
	if request.op == "start":
		return _start(request)
	if _game == null:
		return _error("the game has not started")
	if request.op == "play":
		return _play(request.moves)
	if request.op == "save":
		_slots[request.slot] = [_game.save(), _outcome].duplicate(true)
		return {} if _slots[request.slot][0] != null else _error("save() failed or gave nothing")
	if request.op == "load":
		var slot: Array = _slots[request.slot].duplicate(true)
		_outcome = slot[1]
		return {} if _game.load(slot[0]) else _error("load() failed or did not give true")
	return _error("unknown op " + request.op)


func _start(request: Dictionary):
	if _game != null:
		_game.free()
	_game = null
	_slots.clear()
	_outcome = "running"
	if request.seed >= SEED_LIMIT:
		return _error("Godot reads seeds as floats, so they must be below 2^53")
	_game = _source.instance() if _source is PackedScene else _source.new()
	root.add_child(_game)
	var started = _game.start(int(request.seed), request.get("level"), request.get("settings", {}))
	if started is GDScriptFunctionState:
		started = yield(started, "completed")
	if not started:
		return _error("start() failed or did not give true")
	# One frame builds a TileMap's bodies, and the next shows them to the physics.
	yield(self, "physics_frame")
	yield(self, "physics_frame")
	var answer: Dictionary = _report([_game.where()])
	if _game.has_method("level"):
		answer.level = _game.level()
		if answer.level == null:
			return _error("level() failed or gave nothing")
	if _game.has_method("save") and _game.has_method("load"):
		answer.can_save = true
	return answer


func _play(moves: Array):
	var path: Array = []
	for move in moves:
		for _i in range(move[0]):
			if _outcome != "running":
				return _report(path)
			var outcome = _game.tick(move[1])
			if outcome is GDScriptFunctionState:
				outcome = yield(outcome, "completed")
			if not outcome in ["running", "goal", "dead"]:
				return _error('tick() gave %s, not "running", "goal" or "dead"' % [outcome])
			_outcome = outcome
			path.append(_game.where())
	return _report(path)


func _report(path: Array) -> Dictionary:
	for place in path:
		if not place is Array or place.size() != 3 or is_nan((place[0] + place[1]) * 0.0):
			return _error("where() gave %s, not [x, y, progress] with finite x and y" % [place])
	var answer: Dictionary = {"path": path, "outcome": _outcome}
	if _game.has_method("state"):
		answer.state = _game.state()
		if answer.state == null:
			return _error("state() failed or gave nothing")
	return answer


func _error(text: String) -> Dictionary:
	return {"error": text}
