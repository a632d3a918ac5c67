process.env.PAGE_HOST = "file";
await import("./page/index.js");
