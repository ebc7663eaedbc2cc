# Prints the level for the seed that is its last argument.
extends SceneTree

const WIDTH: int = 60
const HEIGHT: int = 14


func _init() -> void:
	var arguments: PoolStringArray = OS.get_cmdline_args()
	var rng: RandomNumberGenerator = RandomNumberGenerator.new()
	rng.seed = int(arguments[arguments.size() - 1])
	var ground: PoolIntArray = _steps(rng)
	for y in range(HEIGHT):
		print(_row(ground, y))
	quit()


# The row of the ground in each column.
func _steps(rng: RandomNumberGenerator) -> PoolIntArray:
	var ground: PoolIntArray = PoolIntArray()
	var top: int = 9
	for x in range(WIDTH):
		if x % 4 == 0:
			top = int(clamp(top + rng.randi_range(-2, 2), 5, HEIGHT - 1))
		ground.append(top)
	return ground


func _row(ground: PoolIntArray, y: int) -> String:
	var row: String = ""
	for x in range(WIDTH):
		if y == ground[x] - 1 and x == 1:
			row += "S"
		elif y == ground[x] - 1 and x == WIDTH - 2:
			row += "G"
		else:
			row += "#" if y >= ground[x] else "."
	return row
