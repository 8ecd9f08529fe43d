//! The shortest kernels ignore an `AnyBackend`, so only a task runs them on each back end.

/// A closure from an `AnyBackend` to the body's value in a task on it. The body may use the listed variables.
macro_rules! in_task {
    (|$b:ident $(, $name:ident: $type:ty)*| -> $result:ty $body:block) => {{
        struct Kernel($($type),*);

        impl rowbits::Task for Kernel {
            type Output = $result;

            fn run<B: rowbits::Backend>(self, $b: B) -> $result {
                let Self($($name),*) = self;
                $body
            }
        }

        |b: rowbits::AnyBackend| b.dispatch(Kernel($($name),*))
    }};
}
pub(crate) use in_task;
