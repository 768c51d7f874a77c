//! The host's window as something to draw on: the CPC's picture is a texture, and egui paints it
//! with all that surrounds it.

use super::scene::{self, Scene};
use crate::diagnostic::Diagnostic;
use egui::{TextureId, ViewportId};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use std::fmt::Display;
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

/// A tiling window manager never grants a size.
const RESIZE_PATIENCE: Duration = Duration::from_secs(1);

/// The scene, under the two ways of scaling it.
#[derive(Clone, Copy)]
pub struct Picture {
    pub sharp: TextureId,
    pub smooth: TextureId,
}

pub struct Surface {
    pixels: Pixels<'static>,
    renderer: Renderer,
    input: egui_winit::State,
    picture: Picture,
    pub window: Arc<Window>,
    size: PhysicalSize<u32>,
}

impl Surface {
    pub fn open(event_loop: &ActiveEventLoop, title: &str) -> Result<Self, String> {
        let size = LogicalSize::new(scene::WIDTH as u32, scene::HEIGHT as u32);
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(size)
            .with_min_inner_size(LogicalSize::new(size.width / 2, size.height / 2))
            .with_visible(false);
        let window = event_loop.create_window(attributes);
        let window = Arc::new(window.map_err(|cause| format!("no window opens: {cause}"))?);
        let texture = SurfaceTexture::new(size.width, size.height, Arc::clone(&window));
        let pixels = PixelsBuilder::new(size.width, size.height, texture)
            // What egui expects of a texture.
            .texture_format(wgpu::TextureFormat::Rgba8Unorm)
            .build()
            .map_err(|_| "there is no graphics adapter")?;

        let (device, format) = (pixels.device(), pixels.surface_texture_format());
        let options = RendererOptions {
            dithering: false,
            ..RendererOptions::default()
        };
        let mut renderer = Renderer::new(device, format, options);
        let view = pixels.texture().create_view(&Default::default());
        let [sharp, smooth] = [wgpu::FilterMode::Nearest, wgpu::FilterMode::Linear]
            .map(|filter| renderer.register_native_texture(device, &view, filter));
        let context = egui::Context::default();
        context.set_theme(egui::Theme::Dark);
        context.all_styles_mut(|style| {
            style.animation_time = 0.0;
            style.visuals.override_text_color = Some(egui::Color32::from_gray(225));
        });
        let scale = Some(window.scale_factor() as f32);
        let largest = Some(device.limits().max_texture_dimension_2d as usize);
        let input =
            egui_winit::State::new(context, ViewportId::ROOT, &window, scale, None, largest);
        window.set_visible(true);
        Ok(Self {
            pixels,
            renderer,
            input,
            picture: Picture { sharp, smooth },
            window,
            size: PhysicalSize::default(),
        })
    }

    /// Whether a text field has the keyboard, rather than the CPC.
    pub fn is_editing(&self) -> bool {
        self.input.egui_ctx().egui_wants_keyboard_input()
    }

    pub fn tell_egui(&mut self, event: &WindowEvent) {
        if self.input.on_window_event(&self.window, event).repaint {
            self.window.request_redraw();
        }
    }

    pub fn set_scene(&mut self, scene: &Scene) {
        scene.draw(self.pixels.frame_mut());
    }

    pub fn render(
        &mut self,
        mut show: impl FnMut(&mut egui::Ui, Picture),
    ) -> Result<(), Diagnostic> {
        // Asked now, since pixels retries for ever on a surface of the wrong size.
        let size = self.window.inner_size();
        if size.width == 0 || size.height == 0 {
            return Ok(());
        }
        if size != self.size {
            (self.pixels.resize_surface(size.width, size.height)).map_err(failure)?;
            self.size = size;
        }
        let context = self.input.egui_ctx().clone();
        let input = self.input.take_egui_input(&self.window);
        let output = context.run_ui(input, |ui| show(ui, self.picture));
        (self.input).handle_platform_output(&self.window, output.platform_output);
        if (output.viewport_output.values()).any(|viewport| viewport.repaint_delay.is_zero()) {
            self.window.request_redraw();
        }
        let shapes = context.tessellate(output.shapes, output.pixels_per_point);
        let screen = ScreenDescriptor {
            size_in_pixels: size.into(),
            pixels_per_point: output.pixels_per_point,
        };
        let (renderer, textures) = (&mut self.renderer, output.textures_delta);
        let (device, queue) = (self.pixels.device(), self.pixels.queue());
        for (id, delta) in &textures.set {
            renderer.update_texture(device, queue, *id, delta);
        }
        // Laying out the panels takes long enough for the size to have changed.
        if self.window.inner_size() != size {
            (textures.free.iter()).for_each(|id| renderer.free_texture(id));
            self.window.request_redraw();
            return Ok(());
        }
        let rendered = self.pixels.render_with(|encoder, view, _| {
            renderer.update_buffers(device, queue, encoder, &shapes, &screen);
            let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view,
                    resolve_target: None,
                    depth_slice: None,
                    ops: wgpu::Operations {
                        load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                        store: wgpu::StoreOp::Store,
                    },
                })],
                ..Default::default()
            });
            renderer.render(&mut pass.forget_lifetime(), &shapes, &screen);
            Ok(())
        });
        textures
            .free
            .iter()
            .for_each(|id| renderer.free_texture(id));
        rendered.map_err(failure)
    }

    /// It waits for the new size, which must not come in the middle of a render.
    pub fn grow_to(&self, [width, height]: [u32; 2]) {
        let (old, scale) = (self.window.inner_size(), self.window.scale_factor());
        let least = LogicalSize::new(width, height).to_physical::<u32>(scale);
        let new = PhysicalSize::new(old.width.max(least.width), old.height.max(least.height));
        let is_fixed = self.window.fullscreen().is_some() || self.window.is_maximized();
        if new != old && !is_fixed && self.window.request_inner_size(new).is_none() {
            let asked = Instant::now();
            while self.window.inner_size() == old && asked.elapsed() < RESIZE_PATIENCE {
                std::thread::sleep(RESIZE_PATIENCE / 100);
            }
        }
    }

    pub fn toggle_full_screen(&self) {
        let windowed = self.window.fullscreen().is_none();
        (self.window).set_fullscreen(windowed.then_some(Fullscreen::Borderless(None)));
    }
}

pub fn failure(cause: impl Display) -> Diagnostic {
    Diagnostic::error(format!("the window failed: {cause}"))
}
