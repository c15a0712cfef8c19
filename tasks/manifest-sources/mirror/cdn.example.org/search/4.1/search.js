export const search = (pages, word) => pages.filter((page) => page.includes(word));
