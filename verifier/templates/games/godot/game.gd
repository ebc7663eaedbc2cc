# A small platformer. Replace it with a script or scene that drives your own game.
extends Node2D

const Player = preload("player.gd")
const CELL: int = 16
const COLUMNS: int = 60
const ROWS: int = 12

var _map: TileMap = TileMap.new()
var _player: Player = Player.new()
var _spawn: Vector2
var _goal: Vector2


func start(level_seed: int, _level, settings: Dictionary) -> bool:
	_map.cell_size = Vector2(CELL, CELL)
	_map.tile_set = _tiles()
	var ground: Array = _ground(level_seed, int(settings.get("widest_pit", 4)))
	for x in range(ground.size()):
		for y in range(ground[x], ROWS):
			_map.set_cell(x, y, 0)
	_spawn = Vector2(1, ground[1] - 1)
	_goal = Vector2(ground.size() - 2, ground[-2] - 1)
	_player.position = (_spawn + Vector2(0.5, 0.5)) * CELL
	add_child(_map)
	add_child(_player)
	return true


func tick(held: Array) -> String:
	var direction: int = int("right" in held) - int("left" in held)
	_player.step(get_physics_process_delta_time(), direction, "jump" in held)
	if _player.position.y > ROWS * CELL:
		return "dead"
	return "goal" if _map.world_to_map(_player.position) == _goal else "running"


func where() -> Array:
	return [_player.position.x, _player.position.y, ""]


func save() -> Array:
	return [_player.position, _player.velocity, _player.on_floor]


func load(saved: Array) -> bool:
	_player.position = saved[0]
	_player.velocity = saved[1]
	_player.on_floor = saved[2]
	return true


func level() -> String:
	var marks: Dictionary = {_spawn: "S", _goal: "G"}
	var width: int = int(_map.get_used_rect().end.x)
	var text: String = ""
	for y in range(ROWS):
		for x in range(width):
			text += marks.get(Vector2(x, y), "#" if _map.get_cell(x, y) == 0 else ".")
		text += "\n"
	return text.strip_edges()


# The row of the ground in each column: ledges with pits between them.
func _ground(level_seed: int, widest_pit: int) -> Array:
	var rng: RandomNumberGenerator = RandomNumberGenerator.new()
	rng.seed = level_seed
	var ground: Array = [8, 8, 8, 8]
	while ground.size() < COLUMNS:
		var top: int = int(clamp(ground[-1] + int(rng.randi() % 3) - 1, 5, ROWS - 2))
		for _i in range(rng.randi_range(1, widest_pit)):
			ground.append(ROWS)
		for _i in range(rng.randi_range(3, 6)):
			ground.append(top)
	return ground


func _tiles() -> TileSet:
	var image: Image = Image.new()
	image.create(CELL, CELL, false, Image.FORMAT_RGB8)
	var texture: ImageTexture = ImageTexture.new()
	texture.create_from_image(image)
	var square: RectangleShape2D = RectangleShape2D.new()
	square.extents = Vector2(CELL, CELL) / 2
	var tiles: TileSet = TileSet.new()
	tiles.create_tile(0)
	# A TileMap gives no collision to a tile without a texture.
	tiles.tile_set_texture(0, texture)
	tiles.tile_add_shape(0, square, Transform2D(0, square.extents))
	return tiles
