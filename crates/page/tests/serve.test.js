process.env.PAGE_HOST = "serve";
await import("./page/index.js");
