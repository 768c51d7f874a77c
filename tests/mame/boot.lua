-- Run by MAME for play.sh: starts the disc, and types each command when the engine waits for one.
-- It only reads the machine's memory. The numbers are those of src/compile/{probes,protocol,layout}.rs.

local LABEL_MARK = "DEDALE"
local PROBES_OFFSET = 128
local WAIT_COMMAND, WAIT_MORE, WAIT_SCREEN, WAIT_DISC = 1, 2, 3, 4
local OUTCOME_AFTER_ROOM, WON = 1, 1
local BASIC_FRAMES, LOADING_FRAMES, SETTLING_FRAMES = 100, 1500, 5

---@return integer room, integer wait, integer wanted_side the addresses that the disc's label gives
local function probes()
    local image = assert(io.open("side-1.dsk", "rb")):read("a")
    local at = 0
    -- The mark is also in the engine, but only the label starts a sector.
    repeat at = assert(image:find(LABEL_MARK, at + 1, true), "this is no game's first side") until at % 256 == 1
    local words = { string.unpack("<HHHHHHHH", image, at + PROBES_OFFSET) }
    return words[6], words[7], words[8]
end

---@param frames integer
local function pause(frames)
    for _ = 1, frames do coroutine.yield() end
end

local function play()
    local machine = manager.machine
    local ram = emu.item(machine.devices[":ram"].items["0/m_pointer"])
    local drive
    for _, image in pairs(machine.images) do
        if image.brief_instance_name == "flop1" then drive = image end
    end
    local room, wait, wanted_side = probes()

    ---@param text string
    local function enter(text)
        machine.natkeyboard:post(text .. "\r")
        repeat pause(SETTLING_FRAMES) until not machine.natkeyboard.is_posting
        pause(SETTLING_FRAMES)
    end

    local function run_to_prompt()
        while ram:read(wait) ~= WAIT_COMMAND do
            local state = ram:read(wait)
            if state == WAIT_DISC then
                drive:load(("side-%d.dsk"):format(ram:read(wanted_side)))
                pause(BASIC_FRAMES)
            end
            if state == WAIT_MORE or state == WAIT_SCREEN or state == WAIT_DISC then enter("") else pause(1) end
        end
    end

    machine.natkeyboard.in_use = true
    pause(BASIC_FRAMES)
    enter('run"disc')
    pause(LOADING_FRAMES)
    local count = 0
    for command in io.lines("commands.txt") do
        run_to_prompt()
        enter(command)
        count = count + 1
    end
    run_to_prompt()
    local outcome = ram:read(room + OUTCOME_AFTER_ROOM) == WON and "won" or "not won"
    print(("%s after %d commands, in room %d"):format(outcome, count, ram:read(room)))
    machine.screens[":screen"]:snapshot("end.png")
    machine:exit()
    while true do coroutine.yield() end
end

emu.register_start(function() emu.register_frame_done(coroutine.wrap(play)) end)
