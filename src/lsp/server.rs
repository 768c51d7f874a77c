//! The loop that reads the editor's messages, and hands each request to its feature.

use super::documents::{Cursor, location_of, path_of, uri_of};
use super::problems::Problems;
use super::symbols::Key;
use super::workspace::Workspace;
use super::{completion, navigation, outline, rename};
use crate::diagnostic::{Language, Localize, tr};
use crate::game::Entity;
use crate::solve::map;
use lsp_server::{Connection, ErrorCode, Message, Notification, ProtocolError, Request, Response};
use lsp_types::{Position, Range};
use serde::Deserialize;
use serde_json::{Value, json};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::Duration;

const SOLVER_SECONDS: u64 = 20;
const MAX_SOLVER_SECONDS: u64 = 3_600;
/// The files whose changes the editor is asked to report: sources, pictures, fonts and music.
const WATCHED: &str = "**/*.{avg,AVG,yaml,yml,replay,asm,ASM,z80,png,PNG,jpg,jpeg,gif,bmp,scr,SCR,win,WIN,pal,PAL,fnt,FNT,mus,sks,SKS,bin,BIN}";

/// Serves an editor until it leaves, and returns whether it asked to shut down first. Messages are
/// in `language` or, without one, in that of the editor or else of the system.
pub fn serve(connection: Connection, language: Option<Language>) -> Result<bool, ProtocolError> {
    let (id, editor) = connection.initialize_start()?;
    let about = json!({ "name": "dedale", "version": env!("CARGO_PKG_VERSION") });
    connection.initialize_finish(
        id,
        json!({ "capabilities": capabilities(), "serverInfo": about }),
    )?;
    // If the editor has gone, the next read says so.
    let send = |message: Message| _ = connection.sender.send(message);
    if editor["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true {
        let registration = json!({ "registrations": [{
            "id": "files",
            "method": "workspace/didChangeWatchedFiles",
            "registerOptions": { "watchers": [{ "globPattern": WATCHED }] },
        }] });
        send(Request::new(0.into(), "client/registerCapability".into(), registration).into());
    }

    let language = language.or(editor["locale"].as_str().and_then(Language::from_tag));
    let language = language.unwrap_or_else(crate::locale::language);
    let seconds = editor["initializationOptions"]["solverSeconds"].as_u64();
    let (report_sender, reports) = crossbeam_channel::unbounded();
    let solver_time =
        Duration::from_secs(seconds.unwrap_or(SOLVER_SECONDS).min(MAX_SOLVER_SECONDS));
    let mut server = Server {
        language,
        workspace: Workspace::default(),
        problems: Problems::new(language, solver_time, &report_sender),
        is_stale: false,
        is_shut_down: false,
    };
    let roots = uris(&editor["workspaceFolders"]).chain(editor["rootUri"].as_str());
    server.workspace.roots.extend(roots.filter_map(path_of));
    loop {
        // Keystrokes that are already waiting come before the diagnostics of the earlier ones.
        let message = match connection.receiver.try_recv() {
            Ok(message) => Ok(message),
            Err(_) => {
                server.publish(&send);
                crossbeam_channel::select! {
                    recv(connection.receiver) -> message => message,
                    recv(reports) -> report => {
                        if let Ok(report) = report {
                            server.problems.receive(report, &server.workspace.documents);
                            server.is_stale = true;
                        }
                        continue;
                    }
                }
            }
        };
        match message {
            Ok(Message::Request(request)) => {
                server.publish(&send);
                send(server.respond(request).into());
            }
            Ok(Message::Notification(it)) if it.method != "exit" => _ = server.notice(&it),
            Ok(Message::Response(_)) => {}
            _ => return Ok(server.is_shut_down),
        }
    }
}

fn capabilities() -> Value {
    const WHOLE_TEXT: u8 = 1;
    json!({
        "textDocumentSync": { "openClose": true, "change": WHOLE_TEXT, "save": true },
        "completionProvider": { "triggerCharacters": ["#", ",", "(", "{", "/"] },
        "signatureHelpProvider": { "triggerCharacters": [" ", ","] },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "renameProvider": { "prepareProvider": true },
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
        "inlayHintProvider": true,
        "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
    })
}

/// The `uri` of each item of a list.
fn uris(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array()
        .into_iter()
        .flatten()
        .filter_map(|it| it["uri"].as_str())
}

/// The parameters that the requests use. The protocol's own types would refuse the URIs of editors
/// that leave brackets unescaped.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Parameters {
    position: Position,
    range: Range,
    new_name: String,
    query: String,
}

struct Server {
    language: Language,
    workspace: Workspace,
    problems: Problems,
    /// Whether the diagnostics that the editor has may be out of date.
    is_stale: bool,
    is_shut_down: bool,
}

impl Server {
    fn publish(&mut self, send: &impl Fn(Message)) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        match catch_unwind(AssertUnwindSafe(|| {
            self.problems.update(&mut self.workspace)
        })) {
            Ok(lists) => {
                for list in lists {
                    send(Notification::new("textDocument/publishDiagnostics".into(), list).into());
                }
            }
            Err(_) => {
                const ERROR: u8 = 1;
                let entry = json!({ "type": ERROR, "message": self.own_fault() });
                send(Notification::new("window/logMessage".into(), entry).into());
            }
        }
    }

    fn own_fault(&self) -> String {
        let message = tr!(
            "dedale has met a fault of its own, which it describes on standard error",
            "dedale a rencontré une erreur interne, qu'il décrit sur la sortie d'erreur"
        );
        message.localize(self.language).to_owned()
    }

    /// Returns `None` for a notification that is unknown or malformed, which the protocol ignores.
    fn notice(&mut self, Notification { method, params }: &Notification) -> Option<()> {
        let (workspace, problems) = (&mut self.workspace, &mut self.problems);
        let path = || path_of(params["textDocument"]["uri"].as_str()?);
        match &method[..] {
            "textDocument/didOpen" => {
                workspace.set_text(&path()?, params["textDocument"]["text"].as_str()?)
            }
            "textDocument/didChange" => {
                let (path, change) = (path()?, params["contentChanges"].as_array()?.last()?);
                let old = workspace.documents.text(&path);
                workspace.set_text(&path, change["text"].as_str()?);
                problems.note_edit(&path, &old, &workspace.documents.text(&path));
            }
            "textDocument/didSave" => {
                problems.note_save(&path()?);
                workspace.reset();
            }
            "textDocument/didClose" => {
                let path = path()?;
                let old = workspace.documents.text(&path);
                workspace.documents.close(&path);
                problems.note_edit(&path, &old, &workspace.documents.text(&path));
                workspace.reset();
            }
            "workspace/didChangeWatchedFiles" => {
                let mut changed = Vec::from_iter(uris(&params["changes"]).filter_map(path_of));
                changed.retain(|path| !workspace.documents.is_open(path));
                changed.first()?;
                changed.iter().for_each(|path| problems.note_save(path));
                workspace.reset();
            }
            "workspace/didChangeWorkspaceFolders" => {
                let [added, removed] = ["added", "removed"]
                    .map(|list| Vec::from_iter(uris(&params["event"][list]).filter_map(path_of)));
                workspace.roots.retain(|root| !removed.contains(root));
                workspace.roots.extend(added);
                workspace.reset();
            }
            _ => return None,
        }
        self.is_stale = true;
        Some(())
    }

    fn respond(&mut self, request: Request) -> Response {
        let answer = catch_unwind(AssertUnwindSafe(|| self.answer(&request)));
        match answer.unwrap_or_else(|_| Err((ErrorCode::InternalError, self.own_fault()))) {
            Ok(result) => Response::new_ok(request.id, result),
            Err((code, message)) => Response::new_err(request.id, code as i32, message),
        }
    }

    fn answer(
        &mut self,
        Request { method, params, .. }: &Request,
    ) -> Result<Value, (ErrorCode, String)> {
        if self.is_shut_down {
            return Err((
                ErrorCode::InvalidRequest,
                "the server is shutting down".into(),
            ));
        }
        let Parameters {
            position,
            range,
            new_name,
            query,
        } = Option::deserialize(params)
            .map_err(|cause| (ErrorCode::InvalidParams, cause.to_string()))?
            .unwrap_or_default();
        // A document that is not a file gets the empty path, which is in no language.
        let path = &params["textDocument"]["uri"]
            .as_str()
            .and_then(path_of)
            .unwrap_or_default();
        let (language, workspace) = (self.language, &mut self.workspace);
        let text = workspace.documents.text(path);
        let cursor = Cursor::new(&text, position);
        let refusal = |why: crate::diagnostic::Message| {
            (ErrorCode::RequestFailed, why.localize(language).to_owned())
        };
        Ok(
            match method.strip_prefix("textDocument/").unwrap_or(method) {
                "completion" => json!(completion::complete(workspace, path, cursor, language)),
                "signatureHelp" => json!(completion::signatures(workspace, path, cursor, language)),
                "hover" => json!(navigation::hover(
                    workspace,
                    &self.problems,
                    path,
                    cursor,
                    language
                )),
                "definition" => json!(navigation::definition(workspace, path, cursor)),
                "references" => {
                    let with_definition = params["context"]["includeDeclaration"] != false;
                    json!(navigation::references(
                        workspace,
                        path,
                        position,
                        with_definition
                    ))
                }
                "documentHighlight" => json!(navigation::highlights(workspace, path, position)),
                "documentSymbol" => json!(outline::of_file(workspace, path)),
                "workspace/symbol" => json!(outline::search(workspace, &query)),
                "inlayHint" => json!(outline::hints(workspace, path, range)),
                "prepareRename" => {
                    json!(rename::prepare(workspace, path, position).map_err(refusal)?)
                }
                "rename" => {
                    rename::rename(workspace, path, position, new_name.trim()).map_err(refusal)?
                }
                "codeAction" => self.quick_fixes(path, range),
                "dedale/project" => json!(self.describe_project(path)),
                "dedale/map" => json!(self.map(path)),
                "shutdown" => {
                    self.is_shut_down = true;
                    Value::Null
                }
                _ => {
                    return Err((
                        ErrorCode::MethodNotFound,
                        format!("there is no request `{method}`"),
                    ));
                }
            },
        )
    }

    fn quick_fixes(&self, path: &Path, range: Range) -> Value {
        let fixes = self.problems.of_file(path).iter().filter_map(|problem| {
            let (fix, at) = (problem.fix.as_ref()?, problem.diagnostic.range);
            let title = tr!("Change to `{}`", "Remplacer par `{}`", fix.new_text);
            (at.start.line <= range.end.line && range.start.line <= at.end.line).then(|| {
                json!({
                    "title": title.localize(self.language),
                    "kind": "quickfix",
                    "diagnostics": [problem.diagnostic],
                    "isPreferred": true,
                    "edit": { "changes": { uri_of(path).as_str(): [fix] } },
                })
            })
        });
        fixes.collect()
    }

    /// Tells the extension which file to run for a document, and whether Z80 source is for dedale.
    fn describe_project(&mut self, path: &Path) -> Option<Value> {
        let project = self.workspace.project_of(path)?;
        let is_game = project.game.is_some();
        let is_for_dedale =
            is_game || project.uses_drivers || !self.workspace.replays_of(&project).is_empty();
        Some(
            json!({ "entry": uri_of(&project.entry), "isGame": is_game, "isForDedale": is_for_dedale }),
        )
    }

    /// The map of a game that has no error, and where each of its rooms is defined.
    fn map(&mut self, path: &Path) -> Option<Value> {
        let project = self.workspace.project_of(path)?;
        let game = project
            .game
            .as_ref()
            .filter(|_| !project.diagnostics.has_errors())?;
        let rooms = project.symbols.iter().filter_map(|symbol| match symbol.key {
            Key::Entity(Entity::Room(id)) => {
                Some(json!({ "id": format!("room-{id}"), "location": location_of(&symbol.definition) }))
            }
            _ => None,
        });
        Some(json!({ "svg": map::svg(game, self.language), "rooms": Value::from_iter(rooms) }))
    }
}
