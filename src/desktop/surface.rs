//! The host's window as something to draw on: the CPC's picture is a texture, and egui paints it
//! with all that surrounds it.

use super::graphics::Graphics;
use super::scene::{self, Scene};
use crate::diagnostic::Diagnostic;
use egui::text_selection::LabelSelectionState;
use egui::{Event, Key, OutputCommand, Popup, TextureId, ViewportId};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use std::fmt::Display;
use std::sync::Arc;
use std::time::Instant;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

const SCENE_SIZE: wgpu::Extent3d = wgpu::Extent3d {
    width: scene::WIDTH as u32,
    height: scene::HEIGHT as u32,
    depth_or_array_layers: 1,
};

/// The scene, under the two ways of scaling it.
#[derive(Clone, Copy)]
pub struct Picture {
    pub sharp: TextureId,
    pub smooth: TextureId,
}

pub struct Surface {
    graphics: Graphics,
    renderer: Renderer,
    input: egui_winit::State,
    /// The host's clipboard, from its first use. Under X11, what was copied goes when this does.
    clipboard: Option<arboard::Clipboard>,
    opened: Instant,
    /// The scene, as it is drawn and as the adapter has it.
    rgba: Vec<u8>,
    texture: wgpu::Texture,
    picture: Picture,
    pub window: Arc<Window>,
    /// The window's size, as the events last gave it. winit panics if asked the size of a destroyed
    /// window.
    size: PhysicalSize<u32>,
}

impl Surface {
    pub fn open(event_loop: &ActiveEventLoop, title: &str) -> Result<Self, String> {
        let size = LogicalSize::new(SCENE_SIZE.width, SCENE_SIZE.height);
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(size)
            .with_min_inner_size(LogicalSize::new(size.width / 2, size.height / 2))
            .with_visible(false);
        let window = event_loop.create_window(attributes);
        let window = Arc::new(window.map_err(|cause| format!("no window opens: {cause}"))?);
        let graphics = Graphics::open(&window).ok_or("there is no graphics adapter")?;

        let (device, format) = (&graphics.device, graphics.configuration.format);
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: SCENE_SIZE,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            // What egui expects of a texture.
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let options = RendererOptions {
            dithering: false,
            ..RendererOptions::default()
        };
        let mut renderer = Renderer::new(device, format, options);
        let view = texture.create_view(&Default::default());
        let [sharp, smooth] = [wgpu::FilterMode::Nearest, wgpu::FilterMode::Linear]
            .map(|filter| renderer.register_native_texture(device, &view, filter));
        let context = egui::Context::default();
        context.set_theme(egui::Theme::Dark);
        context.all_styles_mut(|style| {
            // The window is only drawn again after an event, so nothing may wait for a delay.
            style.animation_time = 0.0;
            style.interaction.tooltip_delay = 0.0;
            style.interaction.show_tooltips_only_when_still = false;
            style.visuals.override_text_color = Some(egui::Color32::from_gray(225));
        });
        let scale = Some(window.scale_factor() as f32);
        let largest = Some(graphics.largest_side() as usize);
        let input =
            egui_winit::State::new(context, ViewportId::ROOT, &window, scale, None, largest);
        let size = window.inner_size();
        window.set_visible(true);
        Ok(Self {
            graphics,
            renderer,
            input,
            clipboard: None,
            opened: Instant::now(),
            rgba: vec![0; scene::ROW_BYTES * scene::HEIGHT],
            texture,
            picture: Picture { sharp, smooth },
            window,
            size,
        })
    }

    /// Whether a field or a pop-up menu has the keyboard, rather than the CPC.
    pub fn is_editing(&self) -> bool {
        let context = self.input.egui_ctx();
        context.egui_wants_keyboard_input() || Popup::is_any_open(context)
    }

    /// Whether text is selected outside a field, as in the scrollback.
    pub fn has_selection(&self) -> bool {
        let context = self.input.egui_ctx();
        context.with_plugin(|labels: &mut LabelSelectionState| labels.has_selection()) == Some(true)
    }

    fn clipboard(&mut self) -> Option<&mut arboard::Clipboard> {
        if self.clipboard.is_none() {
            self.clipboard = arboard::Clipboard::new().ok();
        }
        self.clipboard.as_mut()
    }

    /// The text of the host's clipboard. It is empty if there is none.
    pub fn clipboard_text(&mut self) -> String {
        let text = self.clipboard().and_then(|it| it.get_text().ok());
        text.unwrap_or_default()
    }

    pub fn paste_in_field(&mut self) {
        let text = self.clipboard_text().replace("\r\n", "\n");
        self.input.egui_input_mut().events.push(Event::Paste(text));
        self.window.request_redraw();
    }

    pub fn tell_egui(&mut self, event: &WindowEvent) {
        if let WindowEvent::Resized(size) = event {
            self.size = *size;
        }
        if self.input.on_window_event(&self.window, event).repaint {
            self.window.request_redraw();
        }
    }

    pub fn set_scene(&mut self, scene: &Scene) {
        scene.draw(&mut self.rgba);
    }

    pub fn render(
        &mut self,
        mut show: impl FnMut(&mut egui::Ui, Picture),
    ) -> Result<(), Diagnostic> {
        if self.size.width == 0 || self.size.height == 0 {
            return Ok(());
        }
        let Some(frame) = self.graphics.next_frame(self.size).map_err(failure)? else {
            return Ok(());
        };
        let size = [frame.texture.width(), frame.texture.height()];
        let context = self.input.egui_ctx().clone();
        let mut output = context.run_ui(self.take_input(size), |ui| show(ui, self.picture));
        // egui-winit is built without its own clipboard, which brings in Wayland's libraries.
        for command in output.platform_output.commands.drain(..) {
            if let OutputCommand::CopyText(text) = command
                && let Some(clipboard) = self.clipboard()
            {
                // A host that refuses the text leaves nothing to be done.
                let _ = clipboard.set_text(text);
            }
        }
        (self.input).handle_platform_output(&self.window, output.platform_output);
        if (output.viewport_output.values()).any(|viewport| viewport.repaint_delay.is_zero()) {
            self.window.request_redraw();
        }
        let shapes = context.tessellate(output.shapes, output.pixels_per_point);
        let screen = ScreenDescriptor {
            size_in_pixels: size,
            pixels_per_point: output.pixels_per_point,
        };
        self.paint(&frame.texture, &shapes, &output.textures_delta, &screen);
        frame.present();
        Ok(())
    }

    /// What egui is to know for a frame of this size. It gets one line of typing at a time, since
    /// a text field would run together the lines of one frame.
    fn take_input(&mut self, [width, height]: [u32; 2]) -> egui::RawInput {
        let scale = egui_winit::pixels_per_point(self.input.egui_ctx(), &self.window);
        let points = egui::vec2(width as f32, height as f32) / scale;
        let pending = self.input.egui_input_mut();
        let mut input = pending.take();
        input.time = Some(self.opened.elapsed().as_secs_f64());
        input.screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points));
        let ends_line = |event: &Event| matches!(event, Event::Key { key, pressed: true, .. } if *key == Key::Enter);
        if let Some(end) = input.events.iter().position(ends_line) {
            pending.events = input.events.split_off(end + 1);
            self.window.request_redraw();
        }
        input
    }

    fn paint(
        &mut self,
        target: &wgpu::Texture,
        shapes: &[egui::ClippedPrimitive],
        textures: &egui::TexturesDelta,
        screen: &ScreenDescriptor,
    ) {
        let Graphics { device, queue, .. } = &self.graphics;
        let renderer = &mut self.renderer;
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(scene::ROW_BYTES as u32),
            ..Default::default()
        };
        queue.write_texture(self.texture.as_image_copy(), &self.rgba, layout, SCENE_SIZE);
        for (id, delta) in &textures.set {
            renderer.update_texture(device, queue, *id, delta);
        }
        let mut encoder = device.create_command_encoder(&Default::default());
        renderer.update_buffers(device, queue, &mut encoder, shapes, screen);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                resolve_target: None,
                depth_slice: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        renderer.render(&mut pass.forget_lifetime(), shapes, screen);
        queue.submit([encoder.finish()]);
        (textures.free.iter()).for_each(|id| renderer.free_texture(id));
    }

    pub fn grow_to(&mut self, [width, height]: [u32; 2]) {
        let (old, scale) = (self.size, self.window.scale_factor());
        let least = LogicalSize::new(width, height).to_physical::<u32>(scale);
        let new = PhysicalSize::new(old.width.max(least.width), old.height.max(least.height));
        let is_fixed = self.window.fullscreen().is_some() || self.window.is_maximized();
        if new != old && !is_fixed {
            self.size = self.window.request_inner_size(new).unwrap_or(old);
        }
    }

    pub fn toggle_full_screen(&self) {
        let windowed = self.window.fullscreen().is_none();
        (self.window).set_fullscreen(windowed.then_some(Fullscreen::Borderless(None)));
    }
}

pub fn failure(cause: impl Display) -> Diagnostic {
    Diagnostic::error("window-failed", format!("the window failed: {cause}"))
}
