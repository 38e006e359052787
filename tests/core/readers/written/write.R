# Writes the R files of this folder. Run it here, in a UTF-8 locale: Rscript write.R [containers]
suppressMessages(library(Matrix))
counts <- matrix(1:12, 3, dimnames = list(c("g1", "g2", "g3"), c("a", "b", "c", "d")))

if (length(commandArgs(TRUE))) {
  suppressMessages({library(SummarizedExperiment); library(edgeR); library(Biobase); library(SeuratObject)})
  about <- data.frame(dex = factor(c("u", "t", "u", "t")), rin = c(7.5, 8, 9, NA), row.names = colnames(counts))
  se <- SummarizedExperiment(list(counts = counts, logs = log(counts)), colData = about)
  dge <- DGEList(counts, samples = about)
  eset <- ExpressionSet(counts, AnnotatedDataFrame(about))
  seurat4 <- CreateSeuratObject(counts, meta.data = about)
  save(se, dge, eset, seurat4, file = "containers.RData")
  quit()
}

library(haven)
df <- data.frame(
  mass = c(1.5, NA, 3, 4), n = c(1L, 2L, NA, 4L), site = factor(c("b", "a", NA, "b")),
  ok = c(TRUE, FALSE, NA, TRUE), day = as.Date("2024-01-15") + c(0, 1, NA, 0), row.names = c("µ1", "s2", "s3", "s4")
)
saveRDS(df, "frame.rds")
saveRDS(df, "frame_ascii.rds", ascii = TRUE, compress = "bzip2")
saveRDS(df, "frame_v2.rds", version = 2, compress = FALSE)
saveRDS(1:2e9, "sequence.rds")

sparse <- as(counts, "CsparseMatrix")
triplets <- as(sparse, "TsparseMatrix")
by_row <- as(sparse, "RsparseMatrix")
dense <- as(sparse, "denseMatrix")
fit <- lm(y ~ x, list(x = 1:20, y = (1:20)^2))
f <- function(x) x + 1
spectra <- data.frame(octane = c(85, 86))
spectra$NIR <- I(matrix(c(1, 2, 3, 4), 2, dimnames = list(NULL, c(900, 902))))
twins <- data.frame(a = 1:2, a = 3:4, id = as.character(c(7, NA)), check.names = FALSE)
survey <- data.frame(age = c(30, 40))
survey$sex <- labelled(c(1, 2), c(m = 1, f = 2))
survey$q <- labelled_spss(c(3, 9), c(low = 1, high = 5, refused = 9), na_values = 9)
study <- list(trials = list(counts, 2 * counts), side = factor(c("x", "y")), sites = split(df[1:2], c(1, 1, 2, 2)))
save(counts, sparse, triplets, by_row, dense, fit, f, spectra, twins, survey, study,
     file = "workspace.RData", compress = "xz")
saveRDS(fit, "model.rds")

seurat5 <- SeuratObject::CreateSeuratObject(sparse)
seurat5$dex <- c("u", "t", "u", "t")
seurat5[["RNA"]] <- split(seurat5[["RNA"]], f = seurat5$dex)
saveRDS(seurat5, "seurat5.rds")
