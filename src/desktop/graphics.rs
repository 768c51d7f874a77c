//! The graphics adapter, and the frames that it presents in the window.
//!
//! Each redraw asks for a frame once. If the window has changed or gone meanwhile, the redraw is
//! skipped, so that the event loop can learn what happened before the next try.

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use wgpu::CurrentSurfaceTexture;
use winit::dpi::PhysicalSize;
use winit::window::Window;

/// An adapter that gives nothing but errors for this long is not coming back.
const PATIENCE: Duration = Duration::from_secs(10);
/// Keeps a run of skipped redraws from taking a whole core.
const RETRY_DELAY: Duration = Duration::from_millis(5);

pub struct Graphics {
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
    /// The errors on which wgpu would otherwise panic.
    errors: mpsc::Receiver<String>,
    failing_since: Option<Instant>,
    window: Arc<Window>,
}

impl Graphics {
    pub fn open(window: &Arc<Window>) -> Option<Self> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle().with_env());
        let surface = instance.create_surface(Arc::clone(window)).ok()?;
        let adapter = wgpu::util::initialize_adapter_from_env_or_default(&instance, Some(&surface));
        let adapter = pollster::block_on(adapter).ok()?;
        let device = adapter.request_device(&wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            ..Default::default()
        });
        let (device, queue) = pollster::block_on(device).ok()?;
        let (sender, errors) = mpsc::channel();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            _ = sender.send(error.to_string())
        }));
        let formats = surface.get_capabilities(&adapter).formats;
        let configuration = wgpu::SurfaceConfiguration {
            format: egui_wgpu::preferred_framebuffer_format(&formats).ok()?,
            present_mode: wgpu::PresentMode::AutoVsync,
            ..surface.get_default_config(&adapter, 0, 0)?
        };
        Some(Self {
            instance,
            surface,
            device,
            queue,
            configuration,
            is_configured: false,
            errors,
            failing_since: None,
            window: Arc::clone(window),
        })
    }

    pub fn largest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// The frame to draw on, or None if this redraw is skipped. An error is final.
    pub fn next_frame(
        &mut self,
        size: PhysicalSize<u32>,
    ) -> Result<Option<wgpu::SurfaceTexture>, String> {
        let frame = self.acquire(size);
        let Err(cause) = frame else {
            self.failing_since = None;
            return frame;
        };
        if self
            .failing_since
            .get_or_insert_with(Instant::now)
            .elapsed()
            > PATIENCE
        {
            return Err(cause);
        }
        // A surface that has failed is of no more use. If no other can be made, it fails again.
        if let Ok(surface) = self.instance.create_surface(Arc::clone(&self.window)) {
            self.surface = surface;
        }
        self.retry();
        Ok(None)
    }

    fn acquire(&mut self, size: PhysicalSize<u32>) -> Result<Option<wgpu::SurfaceTexture>, String> {
        let size = [size.width, size.height].map(|side| side.min(self.largest_side()));
        let configuration = &mut self.configuration;
        if !self.is_configured || size != [configuration.width, configuration.height] {
            [configuration.width, configuration.height] = size;
            self.surface.configure(&self.device, configuration);
            self.is_configured = true;
        }
        if let Some(error) = self.errors.try_iter().last() {
            return Err(error);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) => Ok(Some(frame)),
            CurrentSurfaceTexture::Suboptimal(frame) => {
                self.is_configured = false;
                Ok(Some(frame))
            }
            CurrentSurfaceTexture::Occluded => Ok(None),
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Timeout => {
                self.retry();
                Ok(None)
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                let error = self.errors.try_iter().last();
                Err(error.unwrap_or_else(|| "its surface was lost".into()))
            }
        }
    }

    fn retry(&mut self) {
        self.is_configured = false;
        std::thread::sleep(RETRY_DELAY);
        self.window.request_redraw();
    }
}
