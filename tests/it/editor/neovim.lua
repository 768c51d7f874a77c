-- Edits jeu.avg through Neovim's own client, which converts every position, and notes what it saw.
local PATIENCE = 60000
local seen = { underlined = {} }
local script = vim.api.nvim_get_current_buf()

local function wait_until(condition)
  assert(vim.wait(PATIENCE, condition, 20), "timed out")
end

local function move_after(text)
  vim.api.nvim_set_current_buf(script)
  for number, line in ipairs(vim.api.nvim_buf_get_lines(script, 0, -1, true)) do
    local _, last = line:find(text, 1, true)
    if last then
      return vim.api.nvim_win_set_cursor(0, { number, last })
    end
  end
  error("no " .. text)
end

wait_until(function() return #vim.diagnostic.get(script) > 0 end)
for _, found in ipairs(vim.diagnostic.get(script)) do
  if found.code == "unknown-variable" then
    table.insert(seen.underlined, vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col))
  end
end

move_after("Fini 🦆 {bou")
local answers = vim.lsp.buf_request_sync(script, "textDocument/completion", vim.lsp.util.make_position_params(0, "utf-16"), PATIENCE)
vim.lsp.util.apply_text_edits({ vim.tbl_values(answers)[1].result[1].textEdit }, script, "utf-16")
seen.completed = vim.api.nvim_get_current_line()

move_after("Été 🦆 {b")
vim.lsp.buf.definition()
wait_until(function() return vim.api.nvim_get_current_buf() ~= script end)
seen.definition = { vim.fn.expand("%:t"), vim.api.nvim_get_current_line():sub(vim.fn.col(".")) }

move_after("Été 🦆 {b")
vim.lsp.buf.rename("miettes")
wait_until(function() return vim.api.nvim_get_current_line():find("miettes") ~= nil end)
vim.fn.writefile({ vim.fn.json_encode(seen) }, "seen.json")
vim.cmd("wall | qall")
