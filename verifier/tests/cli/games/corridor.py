"""A corridor with a pit, written straight against the protocol. On seed 2 it commits `settings.fault`."""

import json
import os
import socket
import subprocess
import sys
import time

requests, answers = sys.stdin, sys.stdout
if sys.argv[1:]:
    port, token, manner = int(sys.argv[1]), sys.argv[2], sys.argv[3]
    print("a log on standard output", flush=True)
    silent = socket.create_connection(("127.0.0.1", port))
    stranger = socket.create_connection(("127.0.0.1", port))
    stranger.sendall(b"0" * len(token) + b"\n")
    assert stranger.recv(1) == b"", "the stranger was sent something"
    if manner == "stranger":
        time.sleep(60)
    link = socket.create_connection(("127.0.0.1", port))
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    link.sendall(token.encode() + b"\r\n")
    requests, answers = link.makefile("r"), link.makefile("w")
else:
    print("Some Engine 1.0\n")


def point():
    return [x + settings.get("shift", 0), 0 if air else 1, ""]


def misbehave(answer):
    print("the last words", file=sys.stderr, flush=True)
    if fault in ("crash", "hang"):
        with open("pids", "w") as pids:
            print(os.getpid(), subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"]).pid, file=pids)
        time.sleep(60) if fault == "hang" else os._exit(3)
    while fault.startswith("flood"):
        (sys.stderr if fault == "flood logs" else answers).write("x" * 2**20)
    if fault in ("log", "twice"):
        print("loading..." if fault == "log" else json.dumps(answer), file=answers)
    if fault == "nan":
        answer["path"][0][0] = float("nan")
    if fault in ("short", "long"):
        answer["path"] = answer["path"][1:] if fault == "short" else answer["path"] * 300
    return {"error": {"error": "no such \x1b level"}, "empty": {}}.get(fault, answer)


starts = 0
for line in requests:
    request, answer = json.loads(line), {}
    if request["op"] == "start":
        seed, settings, slots = request["seed"], request.get("settings", {}), []
        fault = settings.get("fault", "") if seed == 2 else ""
        starts += seed == 2
        x, air, outcome, ticks = 0, 0, settings.get("outcome", "running"), 0
        pit = range(4 + seed % 3, 4 + seed % 3 + settings.get("pit", 2))
        end = request["level"]["goal"][0] if "level" in request else 12
        answer = {"path": [point()], "outcome": outcome, "unknown": time.time()}
        if settings.get("saves", True):
            answer["can_save"] = True
        if settings.get("shows", True):
            floor = "".join("^" if column in pit else "#" for column in range(13))
            answer["level"] = "K............\nS...........G\n" + floor
    elif request["op"] == "play":
        path = []
        for held in (held for count, held in request["moves"] for _ in range(count)):
            if outcome == "running":
                ticks += 1
                air = air - 1 if air else 3 * ("jump" in held)
                x = max(0, x + ("right" in held) - ("left" in held))
                x -= fault == "drift" and starts > 1 and ticks >= 3
                outcome = "dead" if x in pit and not air else "goal" if x == end else "running"
                path.append(point())
        answer = {"path": path, "outcome": outcome}
        if fault not in ("", "drift", "forgets") and outcome == "running":
            answer = misbehave(answer)
    elif request["op"] == "save":
        slots[request["slot"] : request["slot"] + 1] = [(x, air, outcome, ticks)]
    else:
        x, saved_air, outcome, ticks = slots[request["slot"]]
        air = air if fault == "forgets" else saved_air
    if "path" in answer and "state" in settings:
        answer["state"] = f"{x} {air}" if settings["state"] == "exact" else f"{x}"
    answer["padding"] = " " * settings.get("padding", 0)
    print(json.dumps(answer), file=answers, flush=True)
print(json.dumps({"goodbye": True}), file=answers, flush=True)
